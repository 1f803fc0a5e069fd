#include "ir/engine_math.h"

#include <array>
#include <cmath>
#include <cstdio>

namespace lockstep::ir {

double call_math(Op op, double a, double b) {
  switch (op) {
    // C gives 1 for 1 ** NaN and (-1) ** Infinity.
    case Op::Pow: return std::abs(a) == 1 && !std::isfinite(b) ? NAN : std::pow(a, b);
    case Op::Exp: return std::exp(a);
    case Op::Expm1: return std::expm1(a);
    case Op::Log: return std::log(a);
    case Op::Log1p: return std::log1p(a);
    case Op::Log2: return std::log2(a);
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
    default: return NAN;
  }
}

std::string to_exponential(double magnitude, int decimals) {
  std::array<char, 32> text = {};
  std::snprintf(text.data(), text.size(), "%.*e", decimals, magnitude);
  return text.data();
}

}  // namespace lockstep::ir
