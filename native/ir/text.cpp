#include "ir/text.h"

#include <cmath>
#include <cstdlib>

#include "ir/engine_math.h"

namespace lockstep::ir {
namespace {

constexpr int kMostDigits = 17;

/// The shortest "d.ddde+xx" of a finite magnitude that survives being read back.
std::string scientific(double magnitude, bool single) {
  std::string text;
  for (int digits = 1; digits <= kMostDigits; ++digits) {
    text = to_exponential(magnitude, digits - 1);
    const double read = std::strtod(text.data(), nullptr);
    if ((single ? static_cast<float>(read) : read) == magnitude) break;
  }
  return text;
}

std::string shortest(double value, bool single) {
  if (std::isnan(value)) return "NaN";
  if (value < 0) return "-" + shortest(-value, single);
  if (std::isinf(value)) return "Infinity";

  const std::string text = scientific(std::abs(value), single);
  const size_t e = text.find('e');
  const int exponent = std::atoi(&text[e + 1]);
  std::string digits = text.substr(0, e);
  if (exponent < -6 || exponent >= (single ? 9 : 21)) return digits + "e" + std::to_string(exponent);

  digits.erase(1, 1);
  if (exponent < 0) return "0." + std::string(-exponent - 1, '0') + digits;
  const size_t whole = exponent + 1;
  if (digits.size() > whole) return digits.insert(whole, ".");
  digits.resize(whole, '0');
  return single ? digits + ".0" : digits;
}

}  // namespace

std::string number_text(double value) { return shortest(value, false); }

std::string float_text(float value) { return shortest(value, true); }

}  // namespace lockstep::ir
