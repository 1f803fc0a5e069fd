#include "compile/slow_paths.h"

#include <algorithm>

#include "analysis/representations.h"
#include "analysis/variation.h"
#include "compile/stages.h"
#include "passes/choose_numbers.h"
#include "passes/remove_dead_code.h"

namespace lockstep::compile {
namespace {

using namespace ir;

struct SlowPath {
  const char* cause;
  const char* remedy;
};

constexpr SlowPath kWideRemainder = {
    "an exact remainder of numbers that may be fractions, or beyond 32 bits",
    "pass whole numbers in an Int32Array, or write x - y * Math.floor(x / y) if rounding may differ"};
constexpr SlowPath kBitsOfFloat = {"a bit operator on a number that may be a fraction",
                                   "pass whole numbers in an Int32Array"};
constexpr SlowPath kScatteredRead = {"neighbouring cells read far apart, in a loop",
                                     "lay the array out so that this.thread.x is its last index"};
constexpr SlowPath kScatteredStore = {
    "cells write to a local array at different indices, so they run one by one",
    "index it by the loop's counter"};
constexpr SlowPath kUnevenLoop = {"cells leave a loop at different turns, and wait for their neighbours",
                                  "put cells with a like amount of work side by side"};
constexpr SlowPath kMathInLoop = {"an accurate Math function in a loop",
                                  "pass a table of its values, or update it from the turn before"};

class Finder {
 public:
  std::vector<Problem> found;

  void look_at_numbers(const Function& fn, const Target& target) {
    const analysis::Ranges ranges = analysis::find_ranges(fn);
    walk(fn, fn.body, [&](Id id) {
      const Inst& inst = fn[id];
      if (inst.op != Op::Rem && !is_bit_operator(inst.op)) return;
      for (size_t i = 0; i < inst.args.size(); ++i) {
        const analysis::Range& range = ranges.operand(id, i);
        if (inst.op == Op::Rem && !analysis::fits_int(range, target)) note(kWideRemainder, inst);
        if (inst.op != Op::Rem && !range.whole) note(kBitsOfFloat, inst);
      }
    });
  }

  void look_at_loops(const Function& fn) {
    const auto variation = analysis::find_variation(fn, analysis::find_ranges(fn), {kLanes});
    const auto varies = [&](Id id) { return !variation[id].is_uniform(); };
    const auto look_at = [&](Id id) {
      const Inst& inst = fn[id];
      if (inst.op == Op::Read && (std::abs(variation[inst.args.back()].step[0]) > 1 ||
                                  std::any_of(inst.args.begin(), inst.args.end() - 1, varies)))
        note(kScatteredRead, inst);
      if (inst.op == Op::LocalStore && varies(inst.args[0])) note(kScatteredStore, inst);
      if (inst.op == Op::BreakIf && varies(inst.args[0])) note(kUnevenLoop, inst);
      if (is_engine_math(inst.op) && varies(id)) note(kMathInLoop, inst);
    };
    walk(fn, fn.body, [&](Id id) {
      if (fn[id].op == Op::Loop) walk(fn, fn[id].blocks[0], look_at);
    });
  }

 private:
  void note(const SlowPath& path, const Inst& inst) {
    if (std::ranges::count(found, path.cause, &Problem::message) == 0)
      found.push_back({path.cause, inst.span, path.remedy});
  }
};

}  // namespace

std::vector<Problem> find_slow_paths(const Function& lowered, const Target& target, const Options& options) {
  Function fn = lowered;
  Stages stages(target, options);
  stages.may_unroll = false;
  stages.make_explicit(fn);
  Finder finder;
  passes::remove_dead_code(fn);
  if (!fn.signature.is_double) finder.look_at_numbers(fn, target);
  passes::choose_numbers(fn, target);
  finder.look_at_loops(fn);
  return finder.found;
}

}  // namespace lockstep::compile
