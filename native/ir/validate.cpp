#include "ir/validate.h"

#include <algorithm>
#include <cmath>

#include "ir/evaluate.h"
#include "ir/print.h"

namespace lockstep::ir {
namespace {

struct BrokenRule {
  std::string text;
};

bool is_among(Kind kind, uint8_t kinds) { return (traits::only(kind) & kinds) != 0; }

class Validator {
 public:
  explicit Validator(const Function& fn) : fn_(fn), states_(fn.size(), State::Unseen) {}

  void run() { check_block(fn_.body, kNone); }

 private:
  enum class State : uint8_t { Unseen, Visible, Gone };

  void require(bool holds, const char* rule) const {
    if (holds) return;
    if (current_ == kNone) throw BrokenRule{std::string("the body: ") + rule};
    const Inst& inst = fn_[current_];
    std::string text = std::string(name_of(inst.op)) + " #" + std::to_string(current_) + " (";
    for (const Id arg : inst.args) text += (exists(arg) ? type_text(fn_[arg].type) : "none") + " ";
    throw BrokenRule{text + "-> " + type_text(inst.type) + "): " + rule};
  }

  [[nodiscard]] bool exists(Id id) const { return id >= 0 && id < fn_.size(); }

  void require_index(size_t count) const {
    require(static_cast<size_t>(fn_[current_].imm) < count, "its immediate is out of range");
  }

  void require_operands(size_t count) const {
    require(fn_[current_].args.size() == count, "wrong number of operands");
  }

  void require_types(const Ids& values, const Ids& like, const char* rule) const {
    const auto type = [this](Id id) { return fn_[id].type; };
    require(std::ranges::equal(values, like, {}, type, type), rule);
  }

  void use(const Ids& ids) {
    for (const Id id : ids) {
      require(exists(id), "uses a value that does not exist");
      require(fn_[id].type.kind != Kind::Void, "uses an instruction that has no value");
      if (is_leaf(fn_[id].op)) {
        check_leaf(id);
      } else {
        require(states_[id] == State::Visible, "uses a value that is not visible");
      }
    }
  }

  void check_leaf(Id id) {
    const Id user = current_;
    current_ = id;
    const Inst& leaf = fn_[id];
    if (leaf.op == Op::Const) {
      const double held = narrow(leaf.type.kind, leaf.value, fn_.signature.is_double);
      require(held == leaf.value || std::isnan(held), "its type cannot hold its value");
    } else {
      require(leaf.type.lanes == 1, "must be a scalar");
      require_index(leaf.op == Op::Param ? fn_.params.size() : leaf.op == Op::Thread ? 3 : 4);
    }
    current_ = user;
  }

  void define(Id id) {
    require(states_[id] == State::Unseen, "is defined twice");
    states_[id] = State::Visible;
    visible_.push_back(id);
  }

  void define_owned(const Ids& ids, Op op) {
    for (int position = 0; const Id id : ids) {
      require(exists(id) && fn_[id].op == op && fn_[id].owner == current_ && fn_[id].imm == position++,
              "a carried value or result does not point back at it");
      define(id);
    }
  }

  void check_block(const Block& block, Id owner) {
    const size_t outer = visible_.size();
    open_.push_back(owner);
    if (owner != kNone) define_owned(fn_[owner].carried, Op::Carried);
    for (const Id id : block.insts) {
      require(exists(id), "holds an instruction that does not exist");
      current_ = id;
      require(fn_[id].op != Op::Exit || id == block.insts.back(), "must end its block");
      check(fn_[id]);
      define(id);
      define_owned(fn_[id].results, Op::Result);
      current_ = owner;
    }
    use(block.yields);
    open_.pop_back();
    for (; visible_.size() > outer; visible_.pop_back()) states_[visible_.back()] = State::Gone;
  }

  [[nodiscard]] Type operand(size_t index) const { return fn_[fn_[current_].args[index]].type; }

  void check(const Inst& inst) {
    require(!is_leaf(inst.op) && !is_owned(inst.op), "stands in no block");
    require(inst.type.lanes == 1 || inst.type.lanes == kLanes, "has a wrong number of lanes");
    require(has_value(inst.op) == (inst.type.kind != Kind::Void), "has the wrong type");
    use(inst.args);
    if (inst.op == Op::Select) return check_select(inst);
    if (is_elementwise(inst.op)) return check_elementwise(inst);
    if (is_control(inst.op)) return check_control(inst);
    if (is_across_lanes(inst.op)) return check_vector(inst);
    check_access(inst);
  }

  void check_select(const Inst& inst) const {
    require_operands(3);
    require(operand(0) == kBool || operand(0) == Type{Kind::Bool, inst.type.lanes}, "has a wrong condition");
    require(operand(1) == inst.type && operand(2) == inst.type, "its choices must have its type");
  }

  void check_elementwise(const Inst& inst) const {
    const OpRow& row = row_of(inst.op);
    require_operands(row.operands);
    const Type taken = operand(0);
    require(taken == operand(row.operands - 1), "its operands differ in type");
    require(is_among(taken.kind, row.takes), "does not take this kind");
    require(inst.type == Type{row.gives == Kind::Void ? taken.kind : row.gives, taken.lanes},
            "has the wrong type");
  }

  void check_vector(const Inst& inst) const {
    require_operands(inst.op == Op::Pack ? kLanes : 1);
    const Type lane{inst.type.kind};
    if (inst.op == Op::Any) {
      return require(inst.type == kBool && operand(0).kind == Kind::Bool, "takes and gives Bool");
    }
    if (inst.op == Op::Extract) {
      require_index(kLanes);
      return require(inst.type == lane && operand(0) == Type{lane.kind, kLanes},
                     "takes one lane of a vector");
    }
    require(inst.type.lanes == kLanes, "must give a vector");
    for (const Id arg : inst.args) require(fn_[arg].type == lane, "takes scalars of its own kind");
  }

  void check_access(const Inst& inst) const {
    if (reads_input(inst.op)) require_index(fn_.signature.inputs.size());
    switch (inst.op) {
      case Op::Load:
      case Op::Read: require_operands(fn_.signature.inputs[inst.imm].layout.rank); break;
      case Op::Fetch: require_operands(2); break;
      case Op::FetchUniform:
      case Op::BufferLoad:
      case Op::Stored:
      case Op::Assume:
      case Op::AssumeSmall:
      case Op::Random: require_operands(1); break;
      case Op::Cell:
      case Op::Remember:
        require_index(fn_.recurrence.components.size());
        require_operands(inst.op == Op::Cell ? 3 : 1);
        break;
      case Op::Above:
      case Op::Put:
      case Op::InputStore: require_operands(2); break;
      case Op::BufferStore:
        require_index(fn_.outputs.size());
        require_operands(2);
        break;
      case Op::Report: require_operands(3); break;
      case Op::Strayed:
      case Op::Barrier: require_operands(0); break;
      case Op::MemLoad:
      case Op::MemStore:
        require_operands(inst.op == Op::MemLoad ? 1 : 2);
        return require(operand(0).kind == Kind::Int && inst.imm >= 0,
                       "needs an Int address and an offset from 0");
      case Op::LocalLoad:
      case Op::LocalStore:
        require_index(fn_.locals.size());
        require_operands(inst.op == Op::LocalLoad ? 1 : 2);
        require(is_among(operand(0).kind, traits::kNumeric), "its index must be a number");
        return require((inst.op == Op::LocalLoad ? inst.type : operand(1)).kind == fn_.locals[inst.imm].kind,
                       "differs in kind from its local");
      case Op::Native: return require_index(fn_.natives.size());
      default:
        require_index(fn_.faults.size());
        require_operands(2);
        return require(operand(0).kind == Kind::Bool, "has a wrong condition");
    }
    for (const Id arg : inst.args) require(is_among(fn_[arg].type.kind, traits::kNumeric), "takes numbers");
  }

  void check_control(const Inst& inst) {
    if (inst.op == Op::If || inst.op == Op::BreakIf) {
      require(!inst.args.empty() && operand(0) == kBool, "its condition must be one Bool");
    }
    switch (inst.op) {
      case Op::If:
        require_operands(1);
        for (const Block& side : inst.blocks) {
          check_block(side, current_);
          require_types(side.yields, inst.results, "its yields do not match its results");
        }
        break;
      case Op::Loop:
        check_block(inst.blocks[0], current_);
        require_types(inst.args, inst.carried, "its operands do not match its carried values");
        require_types(inst.blocks[0].yields, inst.carried, "its yields do not match its carried values");
        break;
      case Op::BreakIf:
        require(open_.back() != kNone && fn_[open_.back()].op == Op::Loop, "must stand directly in a loop");
        require_types({inst.args.begin() + 1, inst.args.end()}, fn_[open_.back()].results,
                      "its operands do not match the loop's results");
        break;
      case Op::Scope:
        check_block(inst.blocks[0], current_);
        require(inst.blocks[0].yields.empty(), "must not yield");
        break;
      default:
        require(exists(inst.imm) && fn_[inst.imm].op == Op::Scope && std::ranges::count(open_, inst.imm) == 1,
                "must leave an enclosing scope");
    }
  }

  const Function& fn_;
  std::vector<State> states_;
  Ids visible_;
  Ids open_;  // the owners of the enclosing blocks
  Id current_ = kNone;
};

}  // namespace

std::string validate(const Function& fn) {
  try {
    Validator(fn).run();
  } catch (const BrokenRule& broken) {
    return broken.text;
  }
  return "";
}

}  // namespace lockstep::ir
