#include "compile/stages.h"

#include <algorithm>
#include <cassert>
#include <cstdio>

#include "analysis/cost.h"
#include "compile/schedule.h"
#include "ir/flow.h"
#include "ir/print.h"
#include "ir/validate.h"
#include "passes/assume_ints.h"
#include "passes/check_precision.h"
#include "passes/choose_numbers.h"
#include "passes/convert_cells.h"
#include "passes/emulate_bit_operators.h"
#include "passes/expand_math.h"
#include "passes/flatten_exits.h"
#include "passes/guard_loads.h"
#include "passes/guard_nans.h"
#include "passes/hide_loop_starts.h"
#include "passes/hide_lower_bounds.h"
#include "passes/hoist_invariants.h"
#include "passes/mask_divergence.h"
#include "passes/prevent_folds.h"
#include "passes/promote_locals.h"
#include "passes/reduce_divisions.h"
#include "passes/remember_cells.h"
#include "passes/remove_dead_code.h"
#include "passes/simplify.h"
#include "passes/speculate.h"
#include "passes/tabulate_reads.h"
#include "passes/unroll_by_texel.h"
#include "passes/unroll_short_loops.h"
#include "passes/use_only_floats.h"
#include "passes/widen.h"

namespace lockstep::compile {
namespace {

using namespace ir;
using namespace passes;

// A longer local array with a variable index stays in memory.
constexpr int kLongestSelectedArray = 16;

void check([[maybe_unused]] const Function& fn, [[maybe_unused]] const char* stage) {
#ifndef NDEBUG
  const std::string problem = validate(fn);
  if (!problem.empty()) std::fprintf(stderr, "after %s: %s\n%s", stage, problem.c_str(), print(fn).c_str());
  assert(problem.empty());
#endif
}

// A pass copies the function even if it changes nothing, and a short kernel's first call would feel that.
bool has_any(const Function& fn, std::initializer_list<Op> ops) {
  return std::ranges::any_of(ops, [&](Op op) { return contains(fn, fn.body, op); });
}

// In floats each such operator takes hundreds of instructions, and copies of them overwhelm a driver.
bool mixes_bits(const Function& fn) {
  bool found = false;
  walk(fn, fn.body, [&](Id id) {
    const Inst& inst = fn[id];
    const bool is_binary = is_bit_operator(inst.op) && inst.args.size() == 2;
    found |= inst.op == Op::Imul || (is_binary && fn[inst.args[1]].op != Op::Const);
  });
  return found;
}

int count(const Function& fn, Op op) {
  int found = 0;
  walk(fn, fn.body, [&](Id id) { found += fn[id].op == op ? 1 : 0; });
  return found;
}

}  // namespace

void refuse_if_too_large(const Function& fn) {
  if (!fn.is_too_large) return;
  throw SourceError{
      {.message = "The kernel is too large once its arithmetic is written out: the limit is " +
                  std::to_string(fn.most_instructions) + " instructions",
       .hint =
           "a Math function or a remainder of large numbers takes up to hundreds, as a bit operator does on "
           "WebGL1; use a loop, or split the kernel"}};
}

Element Stages::element_of_results(const Function& fn) const {
  if (fn.signature.graphical) return Element::Pixel;
  if (options_.purpose != Purpose::Status) return element_of(options_.cell_type);
  return fn.signature.is_double ? Element::Float64 : Element::Float32;
}

void Stages::make_explicit(Function& fn) {
  if (has_any(fn, {Op::Scope, Op::Loop})) {
    if (const auto problem = flatten_exits(fn)) throw SourceError(*problem);
  }
  if (!fn.locals.empty()) promote_locals(fn);
  if (!fn.locals.empty() || has_any(fn, {Op::Loop, Op::Div, Op::Pow})) simplify(fn);
  check(fn, "promote_locals");

  // Unrolling makes constants of indices, which frees local arrays and fixes inner loops' bounds.
  int unrolled = 0;
  const bool unrolls = may_unroll && options_.widen && (target_.has_integers() || !mixes_bits(fn));
  while (const int more = unrolls ? unroll_short_loops(fn) : 0) {
    unrolled += more;
    has_unrolled = true;
    promote_locals(fn);
    simplify(fn);
  }
  note_count("short loops unrolled", unrolled);
  if (has_any(fn, {Op::LocalLoad})) promote_locals(fn, kLongestSelectedArray);

  const bool is_recurrence = needs_sweep(fn, options_);
  if (is_recurrence) {
    simplify(fn);
    notes.push_back(schedule_recurrence(fn, target_, options_));
  }
  const Element element = element_of(options_.cell_type);
  const bool floats = element == Element::Float32 && !fn.signature.graphical;
  if (is_integer(element) && !fn.signature.graphical) convert_cells(fn, target_, element);
  if (fn.signature.check_precision) {
    simplify(fn);
    check_precision(fn, target_, floats);
  }
  if (floats && fn.signature.is_double) convert_cells(fn, target_, element);
  if (is_recurrence) remember_cells(fn, fold_for(fn, options_));
  guard_loads(fn);
  simplify(fn);
  if (!target_.has_integers()) {
    emulate_bit_operators(fn);
    simplify(fn);
  }
  check(fn, "guard_loads");
}

void Stages::choose_machine_types(Function& fn) {
  const Format cells = target_.format_of(element_of_results(fn), options_.precision);
  const auto choose = [&](Function& numbers) {
    choose_numbers(numbers, target_, cells);
    check(numbers, "choose_numbers");
    remove_dead_code(numbers);
  };
  remove_dead_code(fn);
  // A GPU's compiler would take too long over two copies of the code.
  const bool may_hope =
      options_.widen && !target_.dialect().is_gpu && !fn.signature.is_double &&
      fn.recurrence.components.empty() &&
      has_any(fn, {Op::Loop, Op::BitAnd, Op::BitOr, Op::BitXor, Op::Shl, Op::Shr, Op::ShrU, Op::Rem});
  Function hopeful = may_hope ? fn : Function{};
  choose(fn);
  if (!may_hope || !assume_ints(hopeful, target_)) return;
  choose(hopeful);
  watch_assumptions(hopeful);
  check(hopeful, "watch_assumptions");
  // The estimate counts half of the exact copy, so this asks that a quarter of the work be saved.
  if (hopeful.is_too_large || analysis::likely_cost(hopeful, {}) > 1.25 * analysis::likely_cost(fn, {}))
    return;
  fn = std::move(hopeful);
  notes.emplace_back("numbers are tried as small ones first");
}

void Stages::tune_cell(Function& fn) {
  // What ranges can prove must be used while the branches that prove it are still there.
  expand_math(fn, target_);
  simplify(fn);
  // A test of whether a whole number is whole has just become one of whether it is NaN.
  if (has_any(fn, {Op::IsNan})) simplify(fn);
  check(fn, "expand_math");
  if (const int unrolled = may_unroll && options_.widen ? unroll_by_texel(fn, target_.dialect().is_gpu) : 0) {
    has_unrolled = true;
    note_count("loops unrolled by 4", unrolled);
    unroll_short_loops(fn);
    simplify(fn);
  }
  if (target_.dialect().drops_nans) guard_nans(fn);
  if (target_.dialect().folds_floats) prevent_folds(fn);
  if (has_any(fn, {Op::If})) note_count("branches made selects", speculate(fn, recipe().branch_cost));
  remove_dead_code(fn);
  note_count("invariant reads hoisted", hoist_invariants(fn));
  check(fn, "hoist_invariants");
}

void Stages::make_tile(Function& fn, Tile tile) {
  if (tile.width > 1) {
    if (!target_.dialect().is_gpu && !fn.signature.is_double && has_any(fn, {Op::Loop}))
      note_count("rows of tables copied for each cell", tabulate_reads(fn, tile));
    if (has_any(fn, {Op::If, Op::Loop})) note_count("loops masked", mask_divergence(fn, tile));
    remove_dead_code(fn);
    widen(fn, tile);
    remove_dead_code(fn);
    hoist_invariants(fn);
    check(fn, "widen");
  }
  recipe().address(fn, target_);
  reduce_divisions(fn, target_);
  remove_dead_code(fn);
  hoist_invariants(fn);
  note_count(recipe().reads_are_called,
             count(fn, Op::Fetch) + count(fn, Op::MemLoad) + count(fn, Op::BufferLoad));
  note_count("vectors read from uniforms", count(fn, Op::FetchUniform));
  check(fn, "addressing");
}

void Stages::launch(Function& fn, const Output& output, std::vector<std::string>& notes_of_tile) const {
  if (!fn.body.yields.empty()) recipe().launch(fn, target_, output);  // a sweep has launched itself
  if (const auto shared = std::ranges::count(fn.locals, true, &Local::is_shared))
    notes_of_tile.push_back("loads shared through workgroup memory: " + std::to_string(shared));
  reduce_divisions(fn, target_);
  if (!target_.has_integers()) use_only_floats(fn);
  remove_dead_code(fn);
  if (recipe().may_meet_direct3d) {
    hide_lower_bounds(fn);
    hide_loop_starts(fn);
  }
  hoist_invariants(fn);
  check(fn, "launch");
}

void Stages::note_count(const char* what, int count) {
  if (count > 0) notes.push_back(what + (": " + std::to_string(count)));
}

}  // namespace lockstep::compile
