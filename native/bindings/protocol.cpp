// The numbers that the shim and the module must agree on. The shim asks for them, and so repeats none.

#include <emscripten/bind.h>

#include <cstddef>

#include "arrays/derive.h"
#include "bindings/objects.h"
#include "bindings/records.h"

namespace lockstep::bindings {
namespace {

using emscripten::val;

/// Each name with its position.
val numbered(std::span<const std::string_view> names) {
  val object = val::object();
  for (size_t i = 0; i < names.size(); ++i) object.set(std::string(names[i]), static_cast<int>(i));
  return object;
}

val fields() {
  constexpr std::array<std::pair<const char*, size_t>, 15> kOffsets = {{
      {"kind", offsetof(Record, kind)},
      {"value", offsetof(Record, value)},
      {"element", offsetof(Record, element)},
      {"vectorCells", offsetof(Record, vector_cells)},
      {"ragged", offsetof(Record, ragged)},
      {"rank", offsetof(Record, rank)},
      {"shape", offsetof(Record, shape)},
      {"strides", offsetof(Record, strides)},
      {"offset", offsetof(Record, offset)},
      {"format", offsetof(Record, format)},
      {"textureWidth", offsetof(Record, texture_width)},
      {"textureHeight", offsetof(Record, texture_height)},
      {"pitch", offsetof(Record, pitch)},
      {"length", offsetof(Record, length)},
      {"end", sizeof(Record)},
  }};
  val object = val::object();
  for (const auto& [name, offset] : kOffsets) object.set(name, static_cast<int>(offset / sizeof(double)));
  return object;
}

val protocol() {
  val object = val::object();
  object.set("fields", fields());
  object.set("kinds", numbered(Record::kKindNames));
  object.set("objects", numbered(Objects::kKindNames));
  object.set("elements", numbered(ir::kElementNames));
  object.set("formats", numbered(Record::kFormatNames));
  object.set("cellTypes", numbered(arrays::kCellTypeNames));
  object.set("methods", numbered(arrays::kMethodNames));
  object.set("combines", numbered(runtime::kCombineNames));
  return object;
}

}  // namespace

EMSCRIPTEN_BINDINGS(lockstep_protocol) { emscripten::function("protocol", protocol); }

}  // namespace lockstep::bindings
