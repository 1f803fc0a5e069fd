#include "passes/promote_locals.h"

#include <algorithm>
#include <utility>

#include "ir/rewriter.h"
#include "passes/observer.h"

namespace lockstep::passes {
namespace {

using namespace ir;

constexpr int kLongestPromoted = 256;

bool is_access(const Inst& inst) { return inst.op == Op::LocalLoad || inst.op == Op::LocalStore; }

// Each element of a promoted local is a slot that holds its latest value.
class LocalPromoter : public Rewriter {
 public:
  LocalPromoter(const Function& fn, int longest_indexed)
      : Rewriter(fn), first_slot_(fn.locals.size(), kNone) {
    std::vector<int> longest(fn.locals.size(), 0);
    walk(fn, fn.body, [&](Id id) {
      if (!is_access(fn[id])) return;
      int& limit = longest[fn[id].imm];
      if (limit == 0) limit = kLongestPromoted;
      if (fn[fn[id].args[0]].op != Op::Const) limit = std::max(longest_indexed, 1);
    });
    for (size_t i = 0; i < longest.size(); ++i) {
      if (fn.locals[i].length > longest[i]) continue;
      first_slot_[i] = static_cast<int>(slots_.size());
      slots_.resize(slots_.size() + fn.locals[i].length, b.constant({fn.locals[i].kind}, 0));
    }
  }

 private:
  using Slots = std::vector<int>;

  Id rewrite(Id id) override {
    const Inst& inst = old[id];
    if (is_access(inst) && first_slot_[inst.imm] != kNone) return access(inst);
    if (inst.op == Op::If) {
      rewrite_if(inst);
    } else if (inst.op == Op::Loop) {
      rewrite_loop(inst);
    } else if (inst.op == Op::BreakIf) {
      b.break_if(mapped(inst.args[0]),
                 with_slots(mapped({inst.args.begin() + 1, inst.args.end()}), loop_slots_));
    } else {
      return copy(id);
    }
    return kNone;
  }

  // The elements that `inst` may touch, as a half-open range.
  [[nodiscard]] std::pair<int, int> elements_of(const Inst& inst) const {
    const int length = old.locals[inst.imm].length;
    const Inst& index = old[inst.args[0]];
    if (index.op != Op::Const) return {0, length};
    // Unrolling leaves guarded accesses past the end, which never run.
    const int element = index.value >= 0 && index.value < length ? static_cast<int>(index.value) : 0;
    return {element, element + 1};
  }

  Id access(const Inst& inst) {
    const Value index = value(inst.args[0]);
    const auto [first, end] = elements_of(inst);
    Id loaded = kNone;
    for (int element = first; element < end; ++element) {
      Id& slot = slots_[first_slot_[inst.imm] + element];
      const Id is_hit = end - first == 1 ? b.boolean(true) : equal(index, element).id;
      if (inst.op == Op::LocalStore) {
        slot = b.select(is_hit, mapped(inst.args[1]), slot);
      } else {
        loaded = loaded == kNone ? slot : b.select(is_hit, slot, loaded);
      }
    }
    return loaded;
  }

  void rewrite_if(const Inst& inst) {
    const Slots written = written_in(inst);
    const Ids before = with_slots({}, written);
    b.begin_if(mapped(inst.args[0]));
    b.begin_else(with_slots(rewrite_block(inst.blocks[0]), written));
    take({}, written, before);
    take(inst.results, written, b.end_if(with_slots(rewrite_block(inst.blocks[1]), written)));
  }

  void rewrite_loop(const Inst& inst) {
    const Slots outer = std::exchange(loop_slots_, written_in(inst));
    take(inst.carried, loop_slots_, b.begin_loop(with_slots(mapped(inst.args), loop_slots_)));
    const Ids next = rewrite_block(inst.blocks[0]);
    take(inst.results, loop_slots_, b.end_loop(with_slots(next, loop_slots_)));
    loop_slots_ = outer;
  }

  [[nodiscard]] Slots written_in(const Inst& control) const {
    Slots written;
    for (const Block& block : control.blocks) {
      walk(old, block, [&](Id id) {
        const Inst& inst = old[id];
        if (inst.op != Op::LocalStore || first_slot_[inst.imm] == kNone) return;
        for (auto [element, end] = elements_of(inst); element < end; ++element)
          written.push_back(first_slot_[inst.imm] + element);
      });
    }
    std::ranges::sort(written);
    written.erase(std::unique(written.begin(), written.end()), written.end());
    return written;
  }

  [[nodiscard]] Ids with_slots(Ids values, const Slots& slots) const {
    for (const int slot : slots) values.push_back(slots_[slot]);
    return values;
  }

  // `values` are those of `owned`, and then of `slots`.
  void take(const Ids& owned, const Slots& slots, const Ids& values) {
    for (size_t i = 0; i < owned.size(); ++i) map(owned[i], values[i]);
    for (size_t i = 0; i < slots.size(); ++i) slots_[slots[i]] = values[owned.size() + i];
  }

  std::vector<int> first_slot_;
  Ids slots_;
  Slots loop_slots_;
};

}  // namespace

void promote_locals(Function& fn, int longest_indexed) {
  LOCKSTEP_PASS(fn);
  fn = LocalPromoter(fn, longest_indexed).run();
}

}  // namespace lockstep::passes
