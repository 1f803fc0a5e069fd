#include "ir/evaluate.h"

#include <algorithm>
#include <bit>
#include <cassert>
#include <cmath>

#include "ir/engine_math.h"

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
  // Each call's parameters come through here, and `fmod` is slow.
  const double reduced = std::abs(value) < 0x1p32 ? value : std::fmod(value, 0x1p32);
  return static_cast<int32_t>(static_cast<int64_t>(reduced));
}

double narrow(Kind kind, double value, bool is_double) {
  switch (kind) {
    case Kind::Bool: return truth(value != 0);
    case Kind::Int: return to_int32(value);
    case Kind::Float: return is_double ? value : static_cast<float>(value);
    default: return value;
  }
}

double evaluate(Op op, Kind kind, double a, double b, double c) {
  if (is_engine_math(op)) return call_math(op, a, b);
  switch (op) {
    case Op::Add: return a + b;
    case Op::Sub: return a - b;
    case Op::Mul: return kind == Kind::Int ? evaluate_bits(Op::Imul, to_uint32(a), to_uint32(b)) : a * b;
    case Op::Neg: return -a;
    case Op::Abs: return std::abs(a);
    case Op::Min: return a < b || std::isnan(a) || (a == b && std::signbit(a)) ? a : b;
    case Op::Max: return a > b || std::isnan(a) || (a == b && std::signbit(b)) ? a : b;
    case Op::Div:
    case Op::Quotient: return a / b;
    case Op::FloorDiv: return std::floor(a / b);
    case Op::Sqrt: return std::sqrt(a);
    case Op::Floor: return std::floor(a);
    case Op::Ceil: return std::ceil(a);
    case Op::Trunc:
    case Op::ToInt: return std::trunc(a);
    case Op::Nearest: return std::nearbyint(a);
    case Op::Round: return std::ceil(a) - truth(std::ceil(a) - 0.5 > a);
    case Op::Fround: return narrow(Kind::Float, a);
    case Op::Rem: return std::fmod(a, b);
    case Op::DriverExp2: return call_math(Op::Pow, 2, a);
    case Op::DriverLog2: return call_math(Op::Log2, a, 0);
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
