// Source to code. Any text must give code or a SourceError that can be described.
// A line of `---` starts a helper. The length of the text picks the target and the settings.
#include <cstdint>
#include <string>
#include <string_view>

#include "compile/compile.h"
#include "lower/lower.h"

namespace lockstep {
namespace {

lower::Program program_of(std::string_view text) {
  constexpr std::string_view kDivider = "\n---\n";
  lower::Program program{.source = std::string(text.substr(0, text.find(kDivider)))};
  for (size_t at = text.find(kDivider); at != std::string::npos; at = text.find(kDivider)) {
    text.remove_prefix(at + kDivider.size());
    const std::string part(text.substr(0, text.find(kDivider)));
    if (part.starts_with("function mapped")) {
      program.mapped.push_back({"key", {"", part}});
    } else if (part.find(" native(") != std::string::npos) {
      program.natives.push_back({"native", part});
    } else {
      program.helpers.push_back({"", part});
    }
  }
  return program;
}

/// A list, a matrix, a whole number, a fraction, an image and a list of integers; then two constants.
ir::Signature signature_of(size_t choice, int max_texture_size) {
  using Input = ir::Input;
  const auto array = [&](std::vector<int> shape, ir::Format format) {
    const bool is_image = format == ir::Format::Unorm8;
    const ir::Layout layout = ir::lay_out(shape, format);
    return Input{.kind = Input::Kind::Array,
                 .layout = layout,
                 .texture = ir::fit_texture(layout, is_image, max_texture_size),
                 .vector_cells = is_image,
                 .dynamic_shape = choice % 5 == 0,
                 .may_be_uniforms = !is_image && choice % 5 != 0};
  };
  Input bytes = array({70}, ir::Format::Float32);
  bytes.numbers = Input::Numbers::Whole;
  bytes.min = 0;
  bytes.max = 255;
  const Input whole{.numbers = Input::Numbers::Whole, .min = 0, .max = 65535};
  Input size = whole;
  size.constant_name = "size";
  size.value = size.min = size.max = 6;
  Input taps = array({5}, ir::Format::Float32);
  taps.constant_name = "taps";
  return {.inputs = {array({70}, ir::Format::Float32),
                     array({66, 70}, ir::Format::Float32),
                     whole,
                     {},
                     array({66, 70, 4}, ir::Format::Unorm8),
                     bytes,
                     size,
                     taps},
          .grid = {.rank = 2, .size = {70, 66, 1}, .dynamic = choice % 7 == 0},
          .graphical = choice % 13 == 0,
          .check_bounds = choice % 11 == 0,
          .loop_max_iterations = choice % 17 == 0 ? 10 : 0};
}

void compile_text(std::string_view text) {
  const lower::Program program = program_of(text);
  const auto language = static_cast<ir::Language>(text.size() / 2 % ir::kDialects.size());
  const ir::Dialect& dialect = ir::kDialects[static_cast<size_t>(language)];
  const ir::Target target{.language = language,
                          .max_texture_size = dialect.has_textures ? 4096 : 0,
                          .max_draw_buffers = 4,
                          .cuts_loops = dialect.is_gpu && text.size() % 2 == 0,
                          .is_software = true};
  const ir::Signature signature = signature_of(text.size(), target.max_texture_size);
  try {
    const ir::Function lowered = lower::lower(program, signature);
    if (compile::compile(lowered, target, {}).may_fault && !dialect.has_atomics) {
      compile::compile(lowered, target, {.purpose = compile::Purpose::Status});
    }
  } catch (Problem& error) {
    lower::locate(program, error);
    describe(error);
  }
}

}  // namespace
}  // namespace lockstep

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  lockstep::compile_text({reinterpret_cast<const char*>(data), size});
  return 0;
}
