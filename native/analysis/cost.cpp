#include "analysis/cost.h"

#include <algorithm>
#include <optional>

#include "analysis/spills.h"

namespace lockstep::analysis {
namespace {

using namespace ir;

constexpr double kSpillCost = 3;

// Each loop around an operation makes Direct3D's compiler take 1.7 times as long over it, and its time goes
// with the square of the effort.
constexpr double kLoopEffort = 1.3;

// That compiler copies a carried number into the loop, round it and out again.
constexpr double kCarriedEffort = 3;

// An argument that bounds a loop is usually the length of an axis, and so is the count of a loop with no
// bound.
constexpr double kLikelyLength = 256;

// A draw is sized to take a twentieth of what a watchdog allows, so this is safe to about 80,000 turns.
constexpr double kCautiousTurns = 4096;

// From here up, a bound says only that the counter is an int32, or a quarter of one.
constexpr double kLeastEmptyBound = 0x1p28;

std::optional<double> known_turns(const Ranges& ranges, Id loop) {
  return ranges.turns[loop] < kLeastEmptyBound ? std::optional(ranges.turns[loop]) : std::nullopt;
}

double weight_of(const Inst& inst) {
  switch (inst.op) {
    case Op::Load:
    case Op::Read: return 6;
    case Op::Fetch: return 40;
    case Op::BufferLoad: return 10 * inst.type.lanes;
    case Op::Div:
    case Op::Sqrt: return 4;
    case Op::QuotU:
    case Op::RemU: return 8;
    case Op::Native: return 20;
    case Op::Extract:
    case Op::Not: return 0.25;
    default: return is_library_math(inst.op) ? 24 : 1;
  }
}

double cost_of(const Function& fn, const Block& block, const Ranges& ranges, const Machine& machine,
               SpillCounter& spills) {
  double cost = kSpillCost * spills.count(block);
  for (const Id id : block.insts) {
    const Inst& inst = fn[id];
    const bool is_vector_work = inst.type.lanes > 1 && is_elementwise(inst.op);
    cost += weight_of(inst) * (is_vector_work ? machine.vector_cost : 1);
    const double first = cost_of(fn, inst.blocks[0], ranges, machine, spills);
    if (inst.op == Op::Loop) cost += first * known_turns(ranges, id).value_or(kLikelyLength);
    if (inst.op != Op::If) continue;
    const double second = cost_of(fn, inst.blocks[1], ranges, machine, spills);
    // An If on Any either skips what no cell needs, or sets the few tiles at the edge apart.
    const double share = fn[inst.args[0]].op != Op::Any ? 0.5 : inst.blocks[1].insts.empty() ? 1 : 0.05;
    cost += share * first + (1 - share) * second;
  }
  return cost;
}

double cautious_cost_of(const Function& fn, const Block& block, const Ranges& ranges) {
  double cost = 0;
  for (const Id id : block.insts) {
    const Inst& inst = fn[id];
    const double turns = inst.op == Op::Loop ? known_turns(ranges, id).value_or(kCautiousTurns) : 1;
    cost += weight_of(inst);
    for (const Block& inner : inst.blocks) cost += turns * cautious_cost_of(fn, inner, ranges);
  }
  return std::min(cost, kUnbounded);
}

double effort_of(const Function& fn, const Block& block) {
  double effort = 0;
  for (const Id id : block.insts) {
    const Inst& inst = fn[id];
    if (is_elementwise(inst.op) || inst.op == Op::Fetch) effort += inst.type.lanes;
    for (const Id carried : inst.carried) effort += fn[carried].type.lanes * kCarriedEffort;
    for (const Block& inner : inst.blocks)
      effort += effort_of(fn, inner) * (inst.op == Op::Loop ? kLoopEffort : 1);
  }
  return effort;
}

double turns_of(const Function& fn, const Block& block, const Ranges& ranges) {
  double turns = 0;
  for (const Id id : block.insts) {
    const Inst& inst = fn[id];
    const double inner = turns_of(fn, inst.blocks[0], ranges) + turns_of(fn, inst.blocks[1], ranges);
    turns += inst.op == Op::Loop ? (ranges.turns[id] + 1) * (inner + 1) : inner;
    // WebGL1 may reach an element of a local array by looping over them all.
    if (inst.op == Op::LocalLoad || inst.op == Op::LocalStore) turns += fn.locals[inst.imm].length + 1;
  }
  return std::min(turns, kUnbounded);
}

}  // namespace

double code_size(const Function& fn, const Block& block) {
  double size = 0;
  walk(fn, block, [&](Id id) { size += weight_of(fn[id]); });
  return size;
}

double compile_effort(const Function& fn) { return effort_of(fn, fn.body); }

double likely_cost(const Function& fn, const Machine& machine) {
  const auto typical = [](const Param&) { return Range::wholes(-kLikelyLength, kLikelyLength); };
  SpillCounter spills(fn, machine.vector_registers / (fn.signature.is_double ? 2 : 1));
  return cost_of(fn, fn.body, find_ranges(fn, Reads::InRange, typical), machine, spills);
}

double cautious_cost(const Function& fn, const Supposing& supposing) {
  return cautious_cost_of(fn, fn.body, find_ranges(fn, Reads::InRange, supposing));
}

double total_turns(const Function& fn, const Ranges& ranges) { return turns_of(fn, fn.body, ranges); }

}  // namespace lockstep::analysis
