#include "analysis/divisors.h"

namespace lockstep::analysis {

using namespace ir;

namespace {

bool drops_fraction(Op op) {
  return op == Op::Floor || op == Op::Ceil || op == Op::Trunc || op == Op::Load || is_bit_operator(op);
}

}  // namespace

std::vector<int> find_divisors(const Function& fn) {
  Ids factors;
  std::vector<Ids> stored(fn.locals.size());
  walk(fn, fn.body, [&](Id id) {
    const Inst& inst = fn[id];
    if (inst.op == Op::LocalStore) stored[inst.imm].push_back(inst.args[1]);
    if (inst.op == Op::Rem) factors.push_back(inst.args[1]);
    for (const Id arg : inst.args) {
      if (fn[arg].op == Op::Div && drops_fraction(inst.op)) factors.push_back(fn[arg].args[1]);
    }
  });

  std::vector<int> inputs;
  std::vector<bool> is_seen(fn.size());
  for (size_t i = 0; i < factors.size(); ++i) {
    if (is_seen[factors[i]]) continue;
    is_seen[factors[i]] = true;
    const Inst& factor = fn[factors[i]];
    if (factor.op == Op::Param && fn.params[factor.imm].source == Param::Source::Scalar)
      inputs.push_back(fn.params[factor.imm].index);
    if (factor.op == Op::Mul || factor.op == Op::Shl || factor.op == Op::LocalLoad) {
      const Ids& sources = factor.op == Op::LocalLoad ? stored[factor.imm] : factor.args;
      factors.insert(factors.end(), sources.begin(), sources.end());
    }
  }
  return inputs;
}

}  // namespace lockstep::analysis
