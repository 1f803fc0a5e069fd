#include "analysis/cost.h"

#include <algorithm>

#include "analysis/spills.h"

namespace lockstep::analysis {
namespace {

using namespace ir;

constexpr double kSpillCost = 3;

// A bound that is only the top of an argument's range class says little. Such a loop, like one with no
// bound, usually walks an axis of an array.
double likely_turns(double most) { return (most > 32'000 && most <= 32'768) || most >= 0x1p26 ? 256 : most; }

double weight_of(Op op) {
  switch (op) {
    case Op::Load:
    case Op::Read: return 6;
    case Op::Fetch: return 40;
    case Op::Div:
    case Op::Sqrt: return 4;
    case Op::QuotU:
    case Op::RemU: return 8;
    case Op::Native: return 20;
    case Op::Extract:
    case Op::Not: return 0.25;
    default: return is_library_math(op) ? 24 : 1;
  }
}

double cost_of(const Function& fn, const Block& block, const Ranges& ranges, const Machine& machine) {
  const int registers = machine.vector_registers;
  double cost = registers > 0 ? kSpillCost * count_spills(fn, block, registers) : 0;
  for (const Id id : block.insts) {
    const Inst& inst = fn[id];
    const bool is_vector_work = inst.type.lanes > 1 && is_elementwise(inst.op);
    cost += weight_of(inst.op) * (is_vector_work ? machine.vector_cost : 1);
    const double first = cost_of(fn, inst.blocks[0], ranges, machine);
    if (inst.op == Op::Loop) cost += first * likely_turns(ranges.turns[id]);
    if (inst.op != Op::If) continue;
    const double second = cost_of(fn, inst.blocks[1], ranges, machine);
    // An If on Any either skips what no cell needs, or sets the few tiles at the edge apart.
    const double share = fn[inst.args[0]].op != Op::Any ? 0.5 : inst.blocks[1].insts.empty() ? 1 : 0.05;
    cost += share * first + (1 - share) * second;
  }
  return cost;
}

double turns_of(const Function& fn, const Block& block, const Ranges& ranges) {
  double turns = 0;
  for (const Id id : block.insts) {
    const Inst& inst = fn[id];
    const double inner = turns_of(fn, inst.blocks[0], ranges) + turns_of(fn, inst.blocks[1], ranges);
    turns += inst.op == Op::Loop ? (ranges.turns[id] + 1) * (inner + 1) : inner;
    // WebGL1 reaches an element of a local array by looping over them all.
    if (inst.op == Op::LocalLoad || inst.op == Op::LocalStore) turns += fn.locals[inst.imm].length + 1;
  }
  return std::min(turns, kUnbounded);
}

}  // namespace

double code_size(const Function& fn, const Block& block) {
  double size = 0;
  walk(fn, block, [&](Id id) { size += weight_of(fn[id].op); });
  return size;
}

double running_cost(const Function& fn, const Ranges& ranges, const Machine& machine) {
  return cost_of(fn, fn.body, ranges, machine);
}

double total_turns(const Function& fn, const Ranges& ranges) { return turns_of(fn, fn.body, ranges); }

}  // namespace lockstep::analysis
