// Takes the place of ir/engine_math.cpp, and of the C library's number parser and printer. Constants then
// fold to exactly what the page's own JavaScript gives.
#include "ir/engine_math.h"

#include <emscripten/val.h>

#include <cstdlib>
#include <cstring>

using emscripten::val;

namespace lockstep::ir {

double call_math(Op op, double a, double b) {
  return val::global("Math").call<double>(name_of(op).data(), a, b);
}

std::string to_exponential(double magnitude, int decimals) {
  return val(magnitude).call<std::string>("toExponential", decimals);
}

}  // namespace lockstep::ir

// The linker sends every call of strtod here. Each passes one decimal number and nothing after it.
extern "C" double __wrap_strtod(const char* text, char** end) {
  if (end != nullptr) *end = std::strchr(const_cast<char*>(text), 0);
  return val::global("parseFloat")(val::u8string(text)).as<double>();
}

// And every call of snprintf, whose formats take 8 kB. Only the JSON parser calls it, for messages that we
// drop.
extern "C" int __wrap_snprintf(char* text, size_t size, const char* /*format*/, ...) {
  if (size > 0) *text = 0;
  return 0;
}
