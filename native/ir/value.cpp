#include "ir/value.h"

#include <bit>

namespace lockstep::ir {
namespace {

constexpr uint64_t kIdTag = 0x7ffc'1d1d;

}  // namespace

[[gnu::noinline]] Operand::Operand(Value value)
    : number_or_id_(std::bit_cast<double>(kIdTag << 32 | static_cast<uint32_t>(value.id))) {}

Id Operand::id() const {
  const auto bits = std::bit_cast<uint64_t>(number_or_id_);
  return bits >> 32 == kIdTag ? static_cast<Id>(bits) : kNone;
}

Kind Operand::kind(Kind otherwise) const { return id() == kNone ? otherwise : building().type_of(id()).kind; }

Id Operand::as(Kind kind) const { return id() == kNone ? building().constant({kind}, number_or_id_) : id(); }

Value apply(Op op, Value a) { return {building().op(op, a.id)}; }

Value apply(Op op, Operand a, Operand b) {
  const Kind kind = a.kind(b.kind(Kind::Number));
  const Id left = a.as(kind);
  return {building().op(op, left, b.as(kind))};
}

Value select(Value condition, Operand then, Operand otherwise, Kind kind) {
  kind = then.kind(otherwise.kind(kind));
  const Id first = then.as(kind);
  return {building().select(condition.id, first, otherwise.as(kind))};
}

}  // namespace lockstep::ir
