#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace lockstep::ir {

/// Which kind of JavaScript array something is, and so what a store into it converts to.
enum class Element : uint8_t {
  Any,  ///< a plain array, or rows of several kinds
  Float64,
  Float32,
  Int32,
  Uint32,
  Int16,
  Uint16,
  Int8,
  Uint8,
  Uint8Clamped,
  Pixel,  ///< an image: bytes that read as 0 to 1
};

/// The constructor of each, in order. The shim knows them by these names too.
inline constexpr std::array<std::string_view, 11> kElementNames = {
    "Array",       "Float64Array", "Float32Array", "Int32Array",        "Uint32Array", "Int16Array",
    "Uint16Array", "Int8Array",    "Uint8Array",   "Uint8ClampedArray", "(pixels)"};

constexpr bool is_integer(Element element) {
  return element != Element::Any && element != Element::Float64 && element != Element::Float32 &&
         element != Element::Pixel;
}

}  // namespace lockstep::ir
