#include "wgsl/expression.h"

#include <cassert>
#include <cmath>

#include "ir/text.h"

namespace lockstep::wgsl {

using namespace ir;

namespace {

constexpr std::string_view kChannels = "xyzw";

std::string unsigned_name(Type type) { return type.lanes == 1 ? "u32" : "vec4u"; }

std::string unsigned_literal(Type type, uint32_t value) {
  const std::string scalar = std::to_string(value) + "u";
  return type.lanes == 1 ? scalar : "vec4u(" + scalar + ")";
}

std::string literal(Type type, double value) {
  if (type.lanes > 1) return type_name(type) + "(" + literal({type.kind}, value) + ")";
  if (type.kind == Kind::Bool) return value != 0 ? "true" : "false";
  if (type.kind == Kind::Int)
    return value == -0x1p31 ? "i32(-2147483648)" : std::to_string(static_cast<int>(value)) + "i";
  // The shortest digits of the greatest float are a little beyond it, which WGSL refuses.
  return (std::abs(value) > 0x1p127 ? number_text(value) : float_text(static_cast<float>(value))) + "f";
}

const char* operator_of(Op op) {
  switch (op) {
    case Op::Add: return " + ";
    case Op::Sub: return " - ";
    case Op::Mul: return " * ";
    case Op::Div: return " / ";
    case Op::And:
    case Op::BitAnd: return " & ";
    case Op::Or:
    case Op::BitOr: return " | ";
    case Op::BitXor: return " ^ ";
    case Op::Less: return " < ";
    case Op::LessEqual: return " <= ";
    case Op::Equal: return " == ";
    default: return nullptr;
  }
}

const char* built_in(Op op) {
  switch (op) {
    case Op::Abs: return "abs";
    case Op::Min: return "min";
    case Op::Max: return "max";
    case Op::Sqrt: return "sqrt";
    case Op::Floor: return "floor";
    case Op::Ceil: return "ceil";
    case Op::Trunc: return "trunc";
    case Op::Nearest: return "round";
    case Op::DriverExp2: return "exp2";
    case Op::DriverLog2: return "log2";
    case Op::Any: return "any";
    default: assert(false && "WGSL has no such operation"); return "";
  }
}

}  // namespace

std::string type_name(Type type) {
  if (type.kind == Kind::Bool) return type.lanes == 1 ? "bool" : "vec4<bool>";
  if (type.kind == Kind::Int) return type.lanes == 1 ? "i32" : "vec4i";
  return type.lanes == 1 ? "f32" : "vec4f";
}

std::string Expressions::use(Id id) const {
  const Inst& inst = fn_[id];
  switch (inst.op) {
    case Op::Const: return literal(inst.type, inst.value);
    case Op::Param: {
      const int index = inst.type == kFloat ? inst.imm : inst.imm - float_params_;
      return (inst.type == kFloat ? "given.floats[" : "given.ints[") + std::to_string(index / kLanes) + "]." +
             kChannels[index % kLanes];
    }
    case Op::Invocation: return std::string("place.") + kChannels[inst.imm];
    default: return "v" + std::to_string(names_[id]);
  }
}

std::string Expressions::as_unsigned(Id id) const {
  const Inst& inst = fn_[id];
  if (inst.op != Op::Const) return call(unsigned_name(inst.type), {id});
  return unsigned_literal(inst.type, static_cast<uint32_t>(static_cast<int32_t>(inst.value)));
}

std::string Expressions::name(Id id) {
  names_[id] = named_++;
  return use(id);
}

std::string Expressions::compute(const Inst& inst) const {
  const std::string type = type_name(inst.type);
  const Id a = inst.args.front();
  const Id b = inst.args.back();
  // WGSL refuses to divide a whole number by a literal 0. Any quotient will do there.
  const bool is_whole_division = inst.op == Op::QuotU || inst.op == Op::RemU;
  if (is_whole_division && fn_[b].op == Op::Const && fn_[b].value == 0) return use(a);
  if (const char* symbol = operator_of(inst.op)) return use(a) + symbol + use(b);
  switch (inst.op) {
    case Op::Neg: return "-(" + use(a) + ")";
    case Op::Not: return "!" + use(a);
    case Op::Shl: return use(a) + " << " + shift_count(b);
    case Op::Shr: return use(a) + " >> " + shift_count(b);
    case Op::ShrU: return type + "(" + as_unsigned(a) + " >> " + shift_count(b) + ")";
    case Op::QuotU: return type + "(" + as_unsigned(a) + " / " + as_unsigned(b) + ")";
    case Op::RemU: return type + "(" + as_unsigned(a) + " % " + as_unsigned(b) + ")";
    case Op::MinU: return type + "(min(" + as_unsigned(a) + ", " + as_unsigned(b) + "))";
    case Op::LessU: return as_unsigned(a) + " < " + as_unsigned(b);
    case Op::IsNan: {
      // WGSL may assume that no float is NaN, but must leave its bits alone.
      const Type bits{Kind::Int, inst.type.lanes};
      return "(" + call("bitcast<" + type_name(bits) + ">", {a}) + " & " + literal(bits, 0x7fffffff) +
             ") > " + literal(bits, 0x7f800000);
    }
    case Op::FloatBits:
    case Op::BitsFloat: return call("bitcast<" + type + ">", {a});
    case Op::Select: return call("select", {b, inst.args[1], a});
    case Op::UintToFloat: return type + "(" + as_unsigned(a) + ")";
    case Op::ToFloat:
    case Op::ToInt:
    case Op::Splat:
    case Op::Pack: return call(type, inst.args);
    case Op::Ramp: {
      const auto step = [&](uint32_t lane) {
        return literal(kInt, static_cast<int32_t>(lane * static_cast<uint32_t>(inst.imm)));
      };
      return use(a) + " + vec4i(0i, " + step(1) + ", " + step(2) + ", " + step(3) + ")";
    }
    case Op::Extract: return use(a) + "." + kChannels[inst.imm];
    default: return call(built_in(inst.op), inst.args);
  }
}

std::string Expressions::call(const std::string& function, const Ids& args) const {
  std::string list;
  for (const Id arg : args) list += (list.empty() ? "" : ", ") + use(arg);
  return function + "(" + list + ")";
}

std::string Expressions::shift_count(Id id) const {
  const Inst& count = fn_[id];
  if (count.op == Op::Const) return unsigned_literal(count.type, static_cast<int>(count.value) & 31);
  return "(" + as_unsigned(id) + " & " + unsigned_literal(count.type, 31) + ")";
}

}  // namespace lockstep::wgsl
