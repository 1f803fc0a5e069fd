#include "lower/sizes.h"

#include <algorithm>
#include <bit>
#include <cmath>

namespace lockstep::lower {
namespace {

using Term = ir::Requirement::Term;

bool is_same_term(const Term& a, const Term& b) {
  return a.op == b.op && a.kind == b.kind && a.operands == b.operands && a.param == b.param &&
         std::bit_cast<uint64_t>(a.value) == std::bit_cast<uint64_t>(b.value);
}

/// The place of `entry` in `list`, which gains it if need be.
int place_in(std::vector<ir::Requirement>& list, const ir::Requirement& entry) {
  size_t place = 0;
  while (place < list.size() && !std::ranges::equal(list[place].terms, entry.terms, is_same_term)) ++place;
  if (place == list.size()) list.push_back(entry);
  return static_cast<int>(place);
}

}  // namespace

void Sizes::begin_attempt(ir::Builder& builder) {
  b_ = &builder;
  traced_.clear();
  missed_constant_ = false;
}

// Operands come before their users, so one sweep needs no recursion, however long a chain is.
Sizes::Traced Sizes::trace(Id id) {
  while (std::ssize(traced_) <= id) traced_.push_back(trace_next((*b_)[static_cast<Id>(traced_.size())]));
  return traced_[id];
}

Sizes::Traced Sizes::trace_next(const ir::Inst& inst) const {
  const ir::Function& fn = b_->fn;
  if (inst.op == Op::Const) return {Origin::Sizes, inst.value};
  if (inst.op == Op::Param && is_size(fn.params[inst.imm])) {
    const auto [source, input, axis] = fn.params[inst.imm];
    const int size = source == ir::Param::Source::Extent ? fn.signature.inputs[input].layout.shape[axis]
                                                         : fn.signature.grid.size[axis];
    return {Origin::Sizes, static_cast<double>(size)};
  }
  if (!ir::is_elementwise(inst.op)) return {};

  Origin origin = Origin::Sizes;
  std::array<double, 3> values = {};
  for (size_t i = 0; i < inst.args.size(); ++i) {
    const Traced& operand = traced_[inst.args[i]];
    const bool only_chooses = inst.op == Op::Select && i == 0;
    origin =
        std::max(origin, only_chooses ? std::min(operand.origin, Origin::ChoiceOfSizes) : operand.origin);
    values[i] = operand.value;
  }
  if (origin != Origin::Sizes) return {origin};
  return {origin, ir::evaluate(inst.op, fn[inst.args[0]].type.kind, values[0], values[1], values[2])};
}

ir::Requirement Sizes::formula_of(Id id) const {
  const ir::Function& fn = b_->fn;
  ir::Requirement formula{.value = traced_[id].value};
  ir::Ids written;  // the instruction behind each term
  const auto term_of = [&](Id wanted) {
    return static_cast<int>(std::find(written.begin(), written.end(), wanted) - written.begin());
  };
  // An instruction stays on the stack until its operands are written.
  for (ir::Ids stack = {id}; !stack.empty();) {
    const ir::Inst& inst = fn[stack.back()];
    Term term{inst.op, (inst.args.empty() ? inst : fn[inst.args[0]]).type.kind, {}, inst.value};
    if (inst.op == Op::Param) term.param = fn.params[inst.imm];
    if (!inst.args.empty()) term.value = static_cast<double>(inst.args.size());  // for `recall`
    size_t ready = 0;
    for (; ready < inst.args.size(); ++ready) {
      term.operands[ready] = term_of(inst.args[ready]);
      if (term.operands[ready] == std::ssize(written)) break;
    }
    if (ready < inst.args.size()) {
      stack.push_back(inst.args[ready]);
    } else {
      formula.terms.push_back(term);
      written.push_back(stack.back());
      stack.pop_back();
    }
  }
  return formula;
}

std::optional<double> Sizes::peek(Id id) {
  const Traced traced = trace(id);
  return traced.origin == Origin::Sizes ? std::optional(traced.value) : std::nullopt;
}

std::optional<double> Sizes::settle(Id id) {
  const auto value = peek(id);
  if (!value) {
    miss_constant();
  } else if (std::isnan(*value) && !b_->constant_of(id)) {
    settle(b_->op(Op::IsNan, id));  // no call would meet a requirement to equal NaN
  } else if (!b_->constant_of(id)) {
    place_in(requirements_, formula_of(id));
  }
  return value;
}

// No instruction is made for this parameter, so no later pass meets it.
Element Sizes::settle_element(int input) {
  const Element element = b_->fn.signature.inputs[input].element;
  const Term term{.op = Op::Param, .param = {ir::Param::Source::Element, input}};
  place_in(requirements_, {{term}, static_cast<double>(element)});
  return element;
}

bool Sizes::is_made_of_sizes(Id id) { return trace(id).origin != Origin::Other; }

Id Sizes::pick(Id id) {
  const auto value = peek(id);
  if (!value || b_->constant_of(id)) return id;
  if (picks_ == Picks::AtRunTime) {
    picked_at_run_time_ = true;
    return id;
  }
  settle(id);
  return b_->constant(b_->type_of(id), *value);
}

int Sizes::remember(Id id) { return place_in(formulas_, formula_of(id)); }

Id Sizes::recall(int formula) {
  ir::Ids values;
  for (const Term& term : formulas_[formula].terms) {
    if (term.op == Op::Const) {
      values.push_back(b_->constant({term.kind}, term.value));
    } else if (term.op == Op::Param) {
      values.push_back(b_->param(ir::kNumber, term.param));
    } else {
      const auto operand = [&](int i) { return i < term.value ? values[term.operands[i]] : ir::kNone; };
      values.push_back(b_->op(term.op, operand(0), operand(1), operand(2)));
    }
  }
  return values.back();
}

}  // namespace lockstep::lower
