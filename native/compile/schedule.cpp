#include "compile/schedule.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include "analysis/cell_range.h"
#include "analysis/cell_reads.h"
#include "base/errors.h"
#include "passes/guard_cells.h"

namespace lockstep::compile {
namespace {

using namespace ir;
using analysis::CellRead;
using analysis::kExactFloat;
using analysis::Range;

// With a longer delay, few rows would be under way at once.
constexpr double kLongestDelay = 16;

// A form for a grid that changes size serves any up to this, or up to the next power of two.
constexpr unsigned kLeastLargestSize = 1 << 16;

Requirement::Term size_along(int axis) {
  return {.op = Op::Param, .param = {Param::Source::GridSize, 0, axis}};
}

// How far cells grow depends on the size of the grid, so that needs a bound.
void limit_sizes(Function& fn) {
  const Grid& grid = fn.signature.grid;
  if (!grid.dynamic) return;
  const auto longest = static_cast<unsigned>(std::ranges::max(grid.size));
  fn.largest_size = static_cast<int>(std::bit_ceil(std::max(longest, kLeastLargestSize)));
  for (int axis = 0; axis < grid.rank; ++axis) {
    fn.requirements.push_back({{size_along(axis),
                                {.value = static_cast<double>(fn.largest_size)},
                                {.op = Op::LessEqual, .operands = {0, 1}}},
                               1});
  }
}

std::array<double, 3> largest_sizes(const Function& fn) {
  const Grid& grid = fn.signature.grid;
  std::array<double, 3> sizes = {};
  for (int axis = 0; axis < 3; ++axis)
    sizes[axis] = grid.dynamic && axis < grid.rank ? fn.largest_size : grid.size[axis];
  return sizes;
}

// Unrolling copies a read, and one copy may well be of the cell itself. On a grid that is one cell thick any
// clamped read is.
void refuse_reads_of_later_cells(const Function& fn, std::span<const CellRead> reads) {
  const Grid& grid = fn.signature.grid;
  if (std::count(grid.size.begin(), grid.size.begin() + grid.rank, 1) > 0) return;
  for (const CellRead& read : reads) {
    const auto redeems = [&](const CellRead& copy) {
      return copy.may_be_earlier() && fn[copy.id].span == fn[read.id].span;
    };
    if (std::ranges::any_of(reads, redeems)) continue;
    throw SourceError{
        {.message = "'" + passes::source_of_read(fn, read.id).subject +
                    "' is always this cell or a later one, but this.cells holds only earlier cells",
         .span = fn[read.id].span,
         .hint = "cells are computed in the order of z, then y, then x, each upward"}};
  }
}

// Gives each axis in turn the least delay that keeps the invariant of `Schedule`, for the reads whose
// outermost step back is along it. Gives the read that allows no order but the plain one, if there is one.
Id choose_delays(Function& fn, std::span<const CellRead> reads) {
  const std::array<double, 3> sizes = largest_sizes(fn);
  std::array<int, 3>& delay = fn.recurrence.schedule.delay;
  Id culprit = kNone;
  for (int axis = 0; axis < 3; ++axis) {
    for (const auto& [id, offset] : reads) {
      const bool is_level =
          std::all_of(offset.begin() + axis + 1, offset.end(),
                      [](const analysis::Distances& outer) { return outer.includes_zero(); });
      const double back = std::clamp(-offset[axis].lo, 0.0, sizes[axis] - 1);
      fn.recurrence.reach[axis] = std::max(fn.recurrence.reach[axis], static_cast<int>(back));
      if (!is_level || back == 0 || delay[axis] == Schedule::kInTurn) continue;
      double ahead = 0;
      for (int inner = 0; inner < axis; ++inner) {
        const double steps = delay[inner] == Schedule::kInTurn ? kMaxElements : delay[inner];
        ahead +=
            steps * std::max(std::min(offset[inner].hi, sizes[inner] - 1), steps > kLongestDelay ? 1.0 : 0.0);
      }
      const double needed = std::floor(ahead / std::max(-offset[axis].hi, 1.0)) + 1;
      const bool is_far = needed > kLongestDelay || (axis == 2 && delay[1] == Schedule::kInTurn);
      delay[axis] = is_far ? Schedule::kInTurn : std::max(delay[axis], static_cast<int>(needed));
      const bool is_alone =
          fn.signature.grid.rank == 1 && offset[0].lo != offset[0].hi && back > kLongestDelay;
      if (is_alone || (is_far && axis == 1)) culprit = id;
    }
  }
  return culprit;
}

std::string name_of(const Schedule& schedule, int rank) {
  const auto [x, y, z] = schedule.delay;
  std::string name = "a wavefront, in which a row is " + std::to_string(y) + (y == 1 ? " cell" : " cells") +
                     " behind the one above";
  if (x == 0) name = y == 0 ? "a plane at a time" : "a row at a time";
  if (x != 0 && y == 0) name = rank == 1 ? "a cell at a time" : "independent rows side by side";
  if (rank < 3 || schedule.axis() == 2) return name;
  return name + (z == 0 ? ", in independent planes" : ", with each plane behind the one before");
}

// What later cells read is what was stored: a number of the cell type.
Input component_for(const Range& range, const Target& target, const Options& options) {
  if (options.precision == Precision::Double) return {.layout = {.format = Format::Float64}};
  Input component{.numbers = Input::Numbers::Whole, .min = range.lo, .max = range.hi};
  component.layout.format = target.format_of(element_of(options.cell_type), options.precision);
  if (is_whole(options.cell_type)) {
    Range held = Range::wholes(0, options.cell_type == CellType::Byte ? UINT8_MAX : analysis::kUintMax);
    if (options.cell_type == CellType::Int) held = Range::any(Kind::Int);
    if (range.is_whole_within(held.lo, held.hi)) return component;
    component.min = held.lo;
    component.max = held.hi;
  } else if (!range.whole) {
    component.numbers = Input::Numbers::Fraction;
  } else if (range.magnitude() > kExactFloat) {
    // These may be rounded, and so stay floats, which are known only to be whole and finite.
    constexpr double kHuge = 0x1p62;
    component.min = range.lo < 0 ? -kHuge : 0;
    component.max = kHuge;
  } else if (!target.dialect().has_textures) {
    component.layout.format = Format::Int32;
  }
  return component;
}

}  // namespace

bool needs_sweep(Function& fn, const Options& options) {
  constexpr double kMostCellsKept = 1 << 24;
  if (!fn.cell_reads.empty()) return true;
  const Grid& grid = fn.signature.grid;
  if (options.fold == Fold::None || options.purpose == Purpose::Status || grid.rank == 1) return false;
  const bool is_large = 1.0 * grid.size[0] * grid.size[1] * grid.size[2] > kMostCellsKept;
  fn.requirements.push_back({{size_along(0),
                              size_along(1),
                              size_along(2),
                              {.op = Op::Mul, .operands = {0, 1}},
                              {.op = Op::Mul, .operands = {2, 3}},
                              {.value = kMostCellsKept},
                              {.op = Op::Less, .operands = {5, 4}}},
                             is_large ? 1.0 : 0.0});
  return is_large;
}

std::string schedule_recurrence(Function& fn, const Target& target, const Options& options) {
  limit_sizes(fn);
  const std::vector<CellRead> reads = analysis::find_cell_reads(fn, analysis::find_ranges(fn));
  refuse_reads_of_later_cells(fn, reads);
  const Id culprit = choose_delays(fn, reads);
  // Where nothing is read, any order will do. A GPU takes the one with fewer steps.
  const Grid& grid = fn.signature.grid;
  if (std::array<int, 3>& delay = fn.recurrence.schedule.delay; delay == std::array{0, 0, 0})
    delay[grid.rank == 1 || (target.dialect().is_gpu && grid.size[0] < grid.size[1]) ? 0 : 1] = 1;
  const Schedule schedule = fn.recurrence.schedule;
  std::string name = name_of(schedule, grid.rank);
  if (culprit != kNone) {
    const std::string cause =
        "'" + passes::source_of_read(fn, culprit).subject + "' may be too far from its cell";
    name = "the plain order, since " + cause;
    if (target.dialect().has_textures) {
      throw SourceError{{.message = cause + " for any cells to be computed together, which WebGL needs",
                         .span = fn[culprit].span,
                         .hint = "modes 'cpu' and 'webgpu' can compute one cell at a time"}};
    }
  }
  passes::guard_cells(fn, reads);
  const Range range = analysis::find_cell_range(fn, schedule.timing(largest_sizes(fn), 1.0)[3]);
  fn.recurrence.components.assign(fn.outputs[0].components, component_for(range, target, options));
  return "schedule: " + name;
}

Fold fold_for(const Function& fn, const Options& options) {
  const bool has_positions = options.fold == Fold::ArgMin || options.fold == Fold::ArgMax;
  const double positions = largest_sizes(fn)[fn.recurrence.schedule.axis()] * fn.outputs[0].components;
  return options.purpose == Purpose::Status || (has_positions && positions > kExactFloat) ? Fold::None
                                                                                          : options.fold;
}

}  // namespace lockstep::compile
