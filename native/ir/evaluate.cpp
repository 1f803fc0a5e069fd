#include "ir/evaluate.h"

#include <algorithm>
#include <bit>
#include <cassert>
#include <cmath>

namespace lockstep::ir {
namespace {

uint32_t to_uint32(double value) { return static_cast<uint32_t>(to_int32(value)); }

double evaluate_bits(Op op, uint32_t a, uint32_t b) {
  const auto as_signed = [](uint32_t bits) { return static_cast<double>(static_cast<int32_t>(bits)); };
  switch (op) {
    case Op::Imul: return as_signed(a * b);
    case Op::BitAnd: return as_signed(a & b);
    case Op::BitOr: return as_signed(a | b);
    case Op::BitXor: return as_signed(a ^ b);
    case Op::Shl: return as_signed(a << (b & 31));
    case Op::Shr: return static_cast<int32_t>(a) >> (b & 31);
    case Op::ShrU: return a >> (b & 31);
    case Op::Clz: return std::countl_zero(a);
    case Op::QuotU: return b == 0 ? 0 : a / b;
    case Op::RemU: return b == 0 ? 0 : a % b;
    case Op::MinU: return std::min(a, b);
    case Op::LessU: return a < b ? 1 : 0;
    case Op::UintToFloat: return a;
    case Op::BitsFloat: return std::bit_cast<float>(a);
    default: assert(false && "not an elementwise operation"); return 0;
  }
}

double truth(bool value) { return value ? 1 : 0; }

}  // namespace

int32_t to_int32(double value) {
  if (!std::isfinite(value)) return 0;
  return static_cast<int32_t>(static_cast<int64_t>(std::fmod(value, 0x1p32)));
}

double narrow(Kind kind, double value) {
  switch (kind) {
    case Kind::Bool: return truth(value != 0);
    case Kind::Int: return to_int32(value);
    case Kind::Float: return static_cast<float>(value);
    default: return value;
  }
}

double evaluate(Op op, Kind kind, double a, double b, double c) {
  switch (op) {
    case Op::Add: return a + b;
    case Op::Sub: return a - b;
    case Op::Mul: return kind == Kind::Int ? evaluate_bits(Op::Imul, to_uint32(a), to_uint32(b)) : a * b;
    case Op::Neg: return -a;
    case Op::Abs: return std::abs(a);
    case Op::Min: return a < b || std::isnan(a) ? a : b;
    case Op::Max: return a > b || std::isnan(a) ? a : b;
    case Op::Div:
    case Op::Quotient: return a / b;
    case Op::FloorDiv: return std::floor(a / b);
    case Op::Sqrt: return std::sqrt(a);
    case Op::Floor: return std::floor(a);
    case Op::Ceil: return std::ceil(a);
    case Op::Trunc:
    case Op::ToInt: return std::trunc(a);
    case Op::Nearest: return std::nearbyint(a);
    case Op::Round: return std::floor(a) + truth(a - std::floor(a) >= 0.5);
    case Op::Fround: return narrow(Kind::Float, a);
    case Op::Rem: return std::fmod(a, b);
    // C gives 1 for 1 ** NaN and (-1) ** Infinity.
    case Op::Pow: return std::abs(a) == 1 && !std::isfinite(b) ? NAN : std::pow(a, b);
    case Op::Exp: return std::exp(a);
    case Op::Expm1: return std::expm1(a);
    case Op::Log: return std::log(a);
    case Op::Log1p: return std::log1p(a);
    case Op::Log2:
    case Op::DriverLog2: return std::log2(a);
    case Op::DriverExp2: return std::pow(2.0, a);
    case Op::Log10: return std::log10(a);
    case Op::Cbrt: return std::cbrt(a);
    case Op::Hypot: return std::hypot(a, b);
    case Op::Sin: return std::sin(a);
    case Op::Cos: return std::cos(a);
    case Op::Tan: return std::tan(a);
    case Op::Asin: return std::asin(a);
    case Op::Acos: return std::acos(a);
    case Op::Atan: return std::atan(a);
    case Op::Atan2: return std::atan2(a, b);
    case Op::Sinh: return std::sinh(a);
    case Op::Cosh: return std::cosh(a);
    case Op::Tanh: return std::tanh(a);
    case Op::Asinh: return std::asinh(a);
    case Op::Acosh: return std::acosh(a);
    case Op::Atanh: return std::atanh(a);
    case Op::Less: return truth(a < b);
    case Op::LessEqual: return truth(a <= b);
    case Op::Equal: return truth(a == b);
    case Op::IsNan: return truth(std::isnan(a));
    case Op::And: return truth(a != 0 && b != 0);
    case Op::Or: return truth(a != 0 || b != 0);
    case Op::Not: return truth(a == 0);
    case Op::Select: return a != 0 ? b : c;
    case Op::ToFloat: return a;
    case Op::FloatBits: return std::bit_cast<int32_t>(static_cast<float>(a));
    default: return evaluate_bits(op, to_uint32(a), to_uint32(b));
  }
}

}  // namespace lockstep::ir
