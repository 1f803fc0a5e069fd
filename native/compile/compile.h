#pragma once

#include <algorithm>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "ir/function.h"
#include "ir/target.h"

namespace lockstep::compile {

/// What a compiled form writes.
enum class Purpose : uint8_t {
  Values,     ///< and, where there are atomics, a report of the first fault
  Unchecked,  ///< values alone
  Status,     ///< two outputs: 0, or 1 + the index in `faults` of the cell's first fault; and that fault's
              ///< detail
};

/// What a cell is converted to, as by a store into a typed array.
enum class CellType : uint8_t { Float, Int, Uint, Byte, Double };

inline constexpr std::array<std::string_view, 5> kCellTypeNames = {"float", "int", "uint", "byte", "double"};
inline constexpr std::array kCellElements = {ir::Element::Float32, ir::Element::Int32, ir::Element::Uint32,
                                             ir::Element::Uint8, ir::Element::Float64};

constexpr ir::Element element_of(CellType type) { return kCellElements[static_cast<size_t>(type)]; }
constexpr bool is_whole(CellType type) { return is_integer(element_of(type)); }

struct Options {
  Purpose purpose = Purpose::Values;
  CellType cell_type = CellType::Float;
  ir::Precision precision = ir::Precision::Single;  ///< `Double` exactly if the signature `is_double`
  bool widen = true;                                ///< false: width 1 and no unrolling, the reference
  ir::Fold fold = ir::Fold::None;  ///< all that is wanted of the cells. A recurrence may then keep fewer
  bool prefers_dense = false;      ///< rows without padding, as a device array has them
  bool explain = false;            ///< fill in `Routine::ir`

  bool operator==(const Options&) const = default;
};

using ir::Tile;

enum class InputUse : uint8_t {
  Unused,    ///< or a scalar
  Buffer,    ///< in GLSL, `uniform sampler2D a<input>` (isampler2D, usampler2D)
  Uniforms,  ///< the array's padded buffer; in GLSL, `uniform vec4 a<input>[]` (ivec4 if Int32 or Uint32)
};

/// One shader or WebAssembly module.
///
/// GLSL: draw over each output's whole texture. It reads `uniform vec4 floats[]` and
/// `uniform ivec4 ints[]`, each absent if empty. Its vertex shader is `glsl::vertex_shader`.
/// With `tile.rows` above 1 there is one output, of a fixed grid of rank 2 that is not wrapped, and
/// `tile.rows` targets, each ceil(height / rows) high: row t of target r is row
/// min(t * rows, height - rows) + r of the output.
///
/// WGSL: dispatch workgroups over the tiles, where z continues the rows. Binding 0 is uniforms, in whole
/// vectors: the column and row of the dispatch's first tile and the run's tag (wgsl/status.h), then `floats`,
/// `ints`, and each array that is read from uniforms. The bindings after it are each input that is read from
/// a buffer, each of `outputs`, and the status if it `reports_faults`.
///
/// Wasm: it imports `env.memory` and, for doubles, functions of `Math`. It exports `run(first_column,
/// end_column, first_row, end_row, frame)` in tiles, where z continues the rows. Past `frame` it reads
/// `floats` and then `ints`, from kParamAddress, and keeps local arrays from kScratchAddress. The frame at 0
/// ends at kFirstBufferAddress, and any other is as large. Call it on bands of the grid, so that the engine
/// can swap in its optimised code.
///
/// A recurrence also takes the `ir::SweepInput`s. On the CPU a tile is then as wide as the grid, and tiles
/// must be run in order. On WebGPU a tile is a lane, and each dispatch takes some steps. On WebGL the first
/// routine draws a step, and the others the outputs: see passes/sweep_draws.h.
struct Routine {
  std::string code;          ///< text, or the module's bytes
  std::vector<int> outputs;  ///< in the order of the draw buffers
  Tile tile;
  ir::Workgroup workgroup;
  bool reports_faults = false;
  bool is_double = false;    ///< each of `floats` takes two words
  bool sweeps_rows = false;  ///< a recurrence on the CPU
  int steps_at_once = 1;     ///< the most that one dispatch may take
  std::vector<ir::Param> floats;
  std::vector<ir::Param> ints;
  std::vector<InputUse> inputs;
  double cost = 0;  ///< estimated operations for one cell, on a typical call

  /// On a GPU, with loops: one cell's code before it was tuned, from which to estimate a particular call's
  /// cost.
  std::shared_ptr<const ir::Function> cell;

  std::string ir;
  std::vector<std::string> notes;  ///< which optimisations fired, and why nothing wider was chosen

  [[nodiscard]] size_t float_words() const { return floats.size() * (is_double ? 2 : 1); }
};

inline constexpr int kParamAddress = 0;
inline constexpr int kScratchAddress = 1 << 12;
inline constexpr int kFirstBufferAddress = 1 << 20;

struct Output {
  std::string name;
  int components = 1;
  ir::Element element = ir::Element::Float32;
  ir::Format format = ir::Format::Float32;
  bool wrapped = false;   ///< the form fits a dynamic grid only while `texture_of` agrees on this
  bool is_dense = false;  ///< its rows have no padding. Only a recurrence on the CPU can write them so
};

/// How a recurrence is run.
struct Sweep {
  ir::Schedule schedule;
  ir::History history;
  ir::Format format = ir::Format::Float32;  ///< of the history
  bool is_wrapped = false;                  ///< its texture is, whatever its size
  bool is_folded = false;                   ///< the output has a cell for each lane: see `remember_cells`
};

struct Compiled {
  std::vector<Output> outputs;    ///< a graphical kernel has one: Unorm8, bottom row first
  std::vector<Routine> routines;  ///< between them they write every output
  std::vector<std::string> input_names;
  std::vector<bool> touches_input;
  std::vector<ir::Requirement> requirements;

  /// Whether ranges left a fault possible, so that Purpose::Status must be run as well, unless the
  /// routines report their own.
  bool may_fault = false;
  std::vector<ir::FaultSite> faults;

  std::optional<Sweep> sweep;
  int cell_components = 1;  ///< of the kernel's own result, folded or not
  bool uses_random = false;
  bool matches_cpu = true;  ///< false where the CPU backend cannot give the same values to check against

  [[nodiscard]] bool reads(size_t input) const {
    return std::ranges::any_of(
        routines, [input](const Routine& routine) { return routine.inputs[input] != InputUse::Unused; });
  }
};

/// From what `lower::lower` gives to code. Throws a SourceError, or a CallError if the arrays do not fit.
Compiled compile(const ir::Function& lowered, const ir::Target& target, const Options& options);

/// Where a form writes `output` for a grid of these sizes.
ir::Layout layout_of(const Output& output, const ir::Grid& grid);
ir::TextureFit texture_of(const Output& output, const ir::Grid& grid, const ir::Target& target);

/// The grid of the outputs of a call on `grid`. It is another only if they are folded.
ir::Grid grid_of_outputs(const Compiled& compiled, const ir::Grid& grid);

/// A recurrence's history on `grid`, as the grid of a kernel that would compute it, and as that one's result.
ir::Grid history_grid(const Sweep& sweep, const ir::Grid& grid);
ir::Layout history_layout(const Sweep& sweep, const ir::Grid& grid);
ir::TextureFit history_texture(const Sweep& sweep, const ir::Grid& grid, const ir::Target& target);

/// Of a recurrence on a GPU. WebGL takes a draw for each, of which more would hold a page up for too long.
inline int most_steps(const ir::Target& target) {
  return target.dialect().has_textures ? 1 << 18 : ir::kMaxElements;
}

/// Throws a CallError if a shader could not find every element of `layout` exactly. `compile` checks
/// the arrays it is given; a form with dynamic shapes needs each later one checked too.
void check_addressable(const ir::Layout& layout, const ir::TextureFit& texture, const ir::Target& target);

/// The columns and rows of the tiles that cover `grid`, where z continues the rows.
std::array<int, 2> tile_counts(const Routine& routine, const ir::Grid& grid);

}  // namespace lockstep::compile
