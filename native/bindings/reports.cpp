#include "bindings/reports.h"

#include <algorithm>

#include "bindings/records.h"
#include "compile/recipes.h"
#include "glsl/print.h"

namespace lockstep::bindings {
namespace {

using emscripten::val;

void push(const val& list, const val& item) { list.call<void>("push", item); }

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

val routine_of(const compile::Routine& routine, const runtime::Standalone::Run& run, int argument_count,
               const ir::Target& target) {
  val object = val::object();
  object.set("code", compile::recipe_for(target).prints_text ? val(routine.code) : bytes_of(routine.code));
  object.set("outputs", int_list(routine.outputs));
  object.set("floats", params_of(run.floats, argument_count));
  object.set("ints", params_of(run.ints, argument_count));
  object.set("tiles", int_list(run.tiles));
  object.set("workgroup", int_list(std::array{routine.workgroup.columns, routine.workgroup.rows}));
  val buffers = val::array();
  for (int input = 0; input < std::ssize(routine.inputs); ++input) {
    if (routine.inputs[input] == compile::InputUse::Buffer) push(buffers, val(input));
  }
  object.set("inputs", buffers);
  return object;
}

}  // namespace

val int_list(std::span<const int> numbers) {
  val list = val::array();
  for (const int number : numbers) push(list, val(number));
  return list;
}

val string_list(std::span<const std::string> strings) {
  val list = val::array();
  for (const std::string& text : strings) push(list, val(text));
  return list;
}

val features_of(const runtime::Backend::Traits& traits) {
  const ir::Target& target = traits.target;
  val object = val::object();
  object.set("renderer", traits.renderer);
  object.set("isSoftware", target.is_software);
  object.set("floatTextures", target.draws_floats);
  object.set("maxTextureSize", target.max_texture_size);
  object.set("maxTextures", target.dialect().has_textures ? target.max_textures : 0);
  object.set("maxDrawBuffers", target.dialect().has_textures ? target.max_draw_buffers : 0);
  return object;
}

val explanation_of(const compile::Compiled& compiled, const ir::Target& target) {
  std::string ir;
  std::string code;
  std::vector<std::string> notes;
  for (const compile::Routine& routine : compiled.routines) {
    const char* gap = code.empty() ? "" : "\n";
    ir += gap + routine.ir;
    code += gap + (compile::recipe_for(target).prints_text
                       ? routine.code
                       : "// A WebAssembly module of " + std::to_string(routine.code.size()) +
                             " bytes, which does this:\n" + routine.ir);
    for (const std::string& note : routine.notes) {
      if (std::ranges::find(notes, note) == notes.end()) notes.push_back(note);
    }
  }
  if (compiled.may_fault)
    notes.emplace_back(target.dialect().has_atomics
                           ? "a fault is possible, so each call also reads its status"
                           : "a fault is possible, so each call also runs and reads a status form");

  val tile = val::object();
  tile.set("width", compiled.routines.front().tile.width);
  tile.set("rows", compiled.routines.front().tile.rows);
  val object = val::object();
  object.set("ir", ir);
  object.set("code", code);
  object.set("tile", tile);
  object.set("notes", string_list(notes));
  return object;
}

val texts_of(const lower::Program& program) {
  std::vector<std::string> texts = {program.source};
  for (const lower::Helper& helper : program.helpers) texts.push_back(helper.source);
  for (const lower::Helper& native : program.natives) texts.push_back(native.source);
  for (const lower::MappedFunction& mapped : program.mapped) texts.push_back(mapped.helper.source);
  texts.push_back(program.injected);
  return string_list(texts);
}

val description_of(const runtime::Standalone& standalone, const runtime::Request& request,
                   const ir::Target& target) {
  Record* record = records(static_cast<int>(standalone.inputs.size() + standalone.outputs.size()));
  const auto array_of = [&](const runtime::Standalone::Array& array) {
    if (array.type.layout.rank > 0) record->write(array.type);
    ++record;
    val object = val::object();
    object.set("address", array.address);
    return object;
  };
  const val inputs = val::array();
  for (size_t i = 0; i < standalone.inputs.size(); ++i) {
    const runtime::Standalone::Input& input = standalone.inputs[i];
    val object = array_of(input);
    object.set("name", standalone.compiled.input_names[i]);
    object.set("isUsedArray", input.is_used);
    object.set("isRead", input.is_read);
    object.set("keepsElement", input.keeps_element);
    push(inputs, object);
  }
  const val outputs = val::array();
  for (const auto& output : standalone.outputs) push(outputs, array_of(output));
  const val routines = val::array();
  for (size_t i = 0; i < standalone.runs.size(); ++i)
    push(routines,
         routine_of(standalone.compiled.routines[i], standalone.runs[i], request.argument_count, target));

  val object = val::object();
  object.set("inputs", inputs);
  object.set("outputs", outputs);
  object.set("routines", routines);
  object.set("vertexCode", val(target.dialect().has_textures ? glsl::vertex_shader(target.language) : ""));
  object.set("memoryPages", standalone.memory_pages);
  return object;
}

}  // namespace lockstep::bindings
