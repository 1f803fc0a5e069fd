#pragma once

#include <string>
#include <vector>

#include "compile/compile.h"
#include "ir/interpret.h"
#include "lower/program.h"

namespace lockstep::compile {

inline constexpr ir::Target kCpu{};
inline constexpr ir::Target kWebGl2{
    .language = ir::Language::Glsl300, .max_texture_size = 8192, .max_draw_buffers = 8};
inline constexpr ir::Target kWebGl1{
    .language = ir::Language::Glsl100, .max_texture_size = 8192, .max_draw_buffers = 4};
inline constexpr ir::Target kWebGpu{.language = ir::Language::Wgsl,
                                    .max_draw_buffers = 4,
                                    .max_uniform_vectors = 1024,
                                    .compiles_slowly = false};

/// A kernel and a call of it, as the runtime would describe them to the compiler.
struct Job {
  Job(const ir::Target& target, std::string source, const std::vector<int>& output);

  Job& array(const std::vector<int>& shape, std::vector<double> elements = {});
  Job& whole(double value, double min, double max, bool aligned = false);
  Job& scalar(double value, ir::Input::Numbers numbers = ir::Input::Numbers::Fraction);

  [[nodiscard]] Compiled compiled() const;

  /// The notes of the first routine, a line each.
  [[nodiscard]] std::string notes() const;

  /// Every cell as the reference interpreter computes it, from JavaScript's meaning alone.
  [[nodiscard]] std::vector<double> meant();

  /// Every cell as the code with machine types computes it.
  [[nodiscard]] std::vector<double> computed();

  ir::Target target;
  lower::Program program;
  ir::Signature signature;
  Options options{.explain = true};
  ir::Environment environment;
};

}  // namespace lockstep::compile
