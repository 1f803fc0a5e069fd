#include "bindings/reports.h"

#include <algorithm>

#include "glsl/print.h"

namespace lockstep::bindings {
namespace {

using emscripten::val;

void push(const val& list, const val& item) { list.call<void>("push", item); }

val int_list(std::span<const int> numbers) {
  val list = val::array();
  for (const int number : numbers) push(list, val(number));
  return list;
}

val layout_of(const runtime::ArrayType& type) {
  static constexpr std::array kFormats = {"float32", "int32", "uint32", "unorm8", "floatBytes"};
  const ir::Layout& layout = type.layout;
  const auto rank = static_cast<size_t>(layout.rank);
  const int texels = layout.texture_width * layout.texture_height;
  val object = val::object();
  object.set("format", val(kFormats[static_cast<size_t>(layout.format)]));
  object.set("shape", int_list({layout.shape.data(), rank}));
  object.set("strides", int_list({layout.strides.data(), rank}));
  object.set("vectorCells", type.vector_cells);
  object.set("textureWidth", layout.texture_width);
  object.set("textureHeight", layout.texture_height);
  object.set("length", texels > 0 ? texels * ir::elements_per_texel(layout.format)
                                  : static_cast<int>(ir::padded_length(layout)));
  return object;
}

val array_of(const runtime::Standalone::Array& array) {
  val object = val::object();
  object.set("name", array.name);
  object.set("layout", array.type ? layout_of(*array.type) : val::null());
  object.set("address", array.address);
  return object;
}

val params_of(std::span<const runtime::Standalone::Word> words, int argument_count) {
  val list = val::array();
  for (const auto& [param, value] : words) {
    val word = val::object();
    if (param.source == ir::Param::Source::Scalar && param.index < argument_count) {
      word.set("input", param.index);
    } else if (param.source == ir::Param::Source::Seed) {
      word.set("random", true);
    } else {
      word.set("value", value);
    }
    push(list, word);
  }
  return list;
}

val bytes_of(const std::string& code) {
  const auto* bytes = reinterpret_cast<const uint8_t*>(code.data());
  return val(emscripten::typed_memory_view(code.size(), bytes)).call<val>("slice");
}

val pass_of(const runtime::Standalone::Pass& planned, int argument_count, const ir::Target& target) {
  const compile::Pass& pass = planned.pass;
  std::vector<int> arrays;
  for (size_t i = 0; i < pass.inputs.size(); ++i) {
    if (pass.inputs[i] != compile::InputUse::Unused) arrays.push_back(static_cast<int>(i));
  }
  val object = val::object();
  object.set("code", target.is_gl() ? val(pass.code) : bytes_of(pass.code));
  object.set("outputs", int_list(pass.outputs));
  object.set("floats", params_of(planned.floats, argument_count));
  object.set("ints", params_of(planned.ints, argument_count));
  object.set("arrays", int_list(arrays));
  object.set("tiles", int_list(planned.tiles));
  return object;
}

}  // namespace

val string_list(std::span<const std::string> strings) {
  val list = val::array();
  for (const std::string& text : strings) push(list, val(text));
  return list;
}

val features_of(const runtime::Backend::Traits& traits) {
  const ir::Target& target = traits.target;
  val object = val::object();
  object.set("renderer", traits.renderer);
  object.set("floatTextures", traits.draws_floats);
  object.set("maxTextureSize", target.max_texture_size);
  object.set("maxTextures", target.is_gl() ? target.max_textures : 0);
  object.set("maxDrawBuffers", target.is_gl() ? target.max_draw_buffers : 0);
  return object;
}

val explanation_of(const compile::Compiled& compiled, const ir::Target& target) {
  std::string ir;
  std::string code;
  std::vector<std::string> notes;
  for (const compile::Pass& pass : compiled.passes) {
    const char* gap = code.empty() ? "" : "\n";
    ir += gap + pass.ir;
    code += gap + (target.is_gl() ? pass.code
                                  : "a WebAssembly module of " + std::to_string(pass.code.size()) + " bytes");
    for (const std::string& note : pass.notes) {
      if (std::ranges::find(notes, note) == notes.end()) notes.push_back(note);
    }
  }
  if (compiled.may_fault)
    notes.emplace_back("a fault is possible, so each call also runs and reads a status form");

  val tile = val::object();
  tile.set("width", compiled.passes.front().tile.width);
  tile.set("rows", compiled.passes.front().tile.rows);
  val object = val::object();
  object.set("ir", ir);
  object.set("code", code);
  object.set("tile", tile);
  object.set("notes", string_list(notes));
  return object;
}

val description_of(const runtime::Standalone& plan, int argument_count, const ir::Target& target) {
  const val inputs = val::array();
  for (size_t i = 0; i < plan.inputs.size(); ++i) {
    val input = array_of(plan.inputs[i]);
    input.set("constant", static_cast<int>(i) >= argument_count);
    push(inputs, input);
  }
  const val outputs = val::array();
  for (const auto& output : plan.outputs) push(outputs, array_of(output));
  const val passes = val::array();
  for (const auto& pass : plan.passes) push(passes, pass_of(pass, argument_count, target));

  val object = val::object();
  object.set("inputs", inputs);
  object.set("outputs", outputs);
  object.set("passes", passes);
  object.set("vertexCode", val(target.is_gl() ? glsl::vertex_shader(target.language) : ""));
  object.set("memoryPages", plan.memory_pages);
  return object;
}

}  // namespace lockstep::bindings
