#include "passes/tabulate_reads.h"

#include <algorithm>

#include "analysis/ranges.h"
#include "analysis/variation.h"
#include "ir/flow.h"
#include "ir/rewriter.h"
#include "passes/observer.h"

namespace lockstep::passes {
namespace {

using namespace ir;

constexpr int kLongestRow = 32;
constexpr int kTurnsToRepayAnItem = 4;

// A copy with an item for every byte needs no clamp.
constexpr int kBytes = 256;

// Each takes room among the local arrays, which compile/plan.cpp leaves for them.
constexpr int kMostCopies = 6;

// `value` is a Read, perhaps within its bounds check, perhaps converted to a float.
struct LookUp {
  Id value = kNone;
  Id read = kNone;
  int axis = 0;           // that the loop moves along
  Ids steady_tests = {};  // the parts of the bounds check that it does not change
};

class Tabulator : public Rewriter {
 public:
  Tabulator(const Function& fn, Tile tile)
      : Rewriter(fn),
        ranges_(analysis::find_ranges(fn)),
        variation_(analysis::find_variation(fn, ranges_, tile)),
        locals_(fn.size(), kNone) {
    walk(fn, fn.body, [&](Id loop) {
      if (fn[loop].op != Op::Loop) return;
      // The last first, so that a read is taken with as much as is done to it.
      std::vector<bool> is_taken(fn.size());
      for (auto id = fn[loop].blocks[0].insts.rbegin(); id != fn[loop].blocks[0].insts.rend(); ++id) {
        const LookUp found = as_look_up(*id, loop);
        if (found.read == kNone || is_taken[found.read] || std::ssize(look_ups) == kMostCopies) continue;
        is_taken[found.read] = true;
        look_ups.emplace_back(loop, found);
      }
    });
  }

  std::vector<std::pair<Id, LookUp>> look_ups;  // each with its loop

 private:
  [[nodiscard]] Id column_of(const LookUp& look_up) const { return old[look_up.read].args[look_up.axis]; }

  [[nodiscard]] int length_of(const LookUp& look_up) const {
    return old.signature.inputs[old[look_up.read].imm].layout.shape[look_up.axis];
  }

  [[nodiscard]] LookUp as_look_up(Id value, Id loop) const {
    const Id whole = old[value].op == Op::ToFloat ? old[value].args[0] : value;
    const Inst& choice = old[whole];
    const bool is_checked = choice.op == Op::Select && ranges_[choice.args[2]].is(0);
    LookUp found{value, is_checked ? choice.args[1] : whole};
    const Inst& read = old[found.read];
    if (read.op != Op::Read || read.args.size() != 2 || old.signature.inputs[read.imm].dynamic_shape)
      return {};

    found.axis = is_defined_within(old, loop, read.args[0]) ? 0 : 1;
    const Id row = read.args[1 - found.axis];
    const Inst& column = old[column_of(found)];
    const bool is_data = (column.op == Op::Select ? old[column.args[1]] : column).op == Op::Read;
    const int length = length_of(found);
    const bool pays = is_data && length <= kLongestRow &&
                      ranges_.turns[loop] >= kTurnsToRepayAnItem * length &&
                      variation_[row].step[0] == analysis::Variation::kVarying;
    if (!pays || is_defined_within(old, loop, row) || !is_defined_within(old, loop, column_of(found)))
      return {};
    return !is_checked || take_apart(choice.args[0], loop, found) ? found : LookUp{};
  }

  // Whether `test` asks only that the column be in range, and things that the loop does not change.
  bool take_apart(Id test, Id loop, LookUp& look_up) const {
    const Inst& inst = old[test];
    if (!is_defined_within(old, loop, test)) {
      look_up.steady_tests.push_back(test);
      return true;
    }
    if (inst.op == Op::And)
      return take_apart(inst.args[0], loop, look_up) && take_apart(inst.args[1], loop, look_up);
    const Id column = column_of(look_up);
    if (inst.op == Op::LessEqual) return ranges_[inst.args[0]].is(0) && inst.args[1] == column;
    return inst.op == Op::Less && inst.args[0] == column && ranges_[inst.args[1]].is(length_of(look_up));
  }

  [[nodiscard]] bool has_every_byte(const LookUp& look_up) const {
    const Id column = column_of(look_up);
    return !variation_[column].is_uniform() && ranges_[column].is_whole_within(0, kBytes - 1);
  }

  Ids rewrite_block(const Block& block) override {
    if (&block == &old.body) {
      for (const auto& [loop, look_up] : look_ups) {
        const Type type = old[look_up.value].type;
        const int items = has_every_byte(look_up) ? kBytes : length_of(look_up) + 1;
        locals_[look_up.value] = b.add_local(type.kind, items);
        fill(look_up, length_of(look_up), items, [&](Id /*column*/) { return b.constant(type, 0); });
      }
    }
    return Rewriter::rewrite_block(block);
  }

  Id rewrite(Id id) override {
    for (const auto& [loop, look_up] : look_ups) {
      if (id == loop) fill(look_up, 0, length_of(look_up), [&](Id column) { return item(look_up, column); });
      if (id != look_up.value) continue;
      const Value column = value(column_of(look_up));
      return b.load_local(
          locals_[id], (has_every_byte(look_up) ? column : apply(Op::MinU, column, length_of(look_up))).id);
    }
    return copy(id);
  }

  template <typename Item>
  void fill(const LookUp& look_up, int first, int end, const Item& item) {
    const Value column{b.begin_loop({b.integer(first)})[0]};
    b.break_if((column >= end).id);
    b.store_local(locals_[look_up.value], item(column.id), column.id);
    b.end_loop({(column + 1).id});
  }

  Id item(const LookUp& look_up, Id column) {
    const Inst& read = old[look_up.read];
    Ids indices(2, mapped(read.args[1 - look_up.axis]));
    indices[look_up.axis] = column;
    Value found{b.emit(Op::Read, read.type, indices, read.imm)};
    for (const Id test : look_up.steady_tests) found = select(value(test), found, 0);
    return (old[look_up.value].op == Op::ToFloat ? to_float(found) : found).id;
  }

  analysis::Ranges ranges_;
  std::vector<analysis::Variation> variation_;
  std::vector<int> locals_;  // for the value of each look-up
};

}  // namespace

int tabulate_reads(Function& fn, Tile tile) {
  LOCKSTEP_PASS(fn);
  const auto is_table = [](const Input& input) {
    return input.layout.rank == 2 && std::min(input.layout.shape[0], input.layout.shape[1]) <= kLongestRow;
  };
  if (std::ranges::none_of(fn.signature.inputs, is_table)) return 0;
  Tabulator tabulator(fn, tile);
  const auto count = static_cast<int>(tabulator.look_ups.size());
  if (count > 0) fn = tabulator.run();
  return count;
}

}  // namespace lockstep::passes
