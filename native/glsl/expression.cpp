#include "glsl/expression.h"

#include <algorithm>
#include <cassert>
#include <cmath>

#include "glsl/print.h"
#include "ir/text.h"

namespace lockstep::glsl {

using namespace ir;

namespace {

constexpr std::string_view kChannels = "xyzw";

std::string vector_name(const char* prefix, const char* scalar, int components) {
  return components == 1 ? scalar : prefix + ("vec" + std::to_string(components));
}

std::string slot_type(const NativeFunction::Slot& slot) {
  return type_name({slot.kind, static_cast<uint8_t>(slot.components)});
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
    case Op::Nearest: return "roundEven";
    case Op::DriverExp2: return "exp2";
    case Op::DriverLog2: return "log2";
    case Op::FloatBits: return "floatBitsToInt";
    case Op::BitsFloat: return "intBitsToFloat";
    default: assert(false && "GLSL has no such operation"); return "";
  }
}

}  // namespace

std::string type_name(Type type) {
  if (type.kind == Kind::Bool) return vector_name("b", "bool", type.lanes);
  return type.kind == Kind::Int ? vector_name("i", "int", type.lanes) : vector_name("", "float", type.lanes);
}

std::string literal(Type type, double value) {
  if (type.lanes > 1) return type_name(type) + "(" + literal({type.kind}, value) + ")";
  if (type.kind == Kind::Bool) return value != 0 ? "true" : "false";
  // Firefox's shader translator reads any literal below 1e-37 as 0.
  if (type.kind == Kind::Float && value != 0 && std::abs(value) < 0x1p-100) {
    return "(" + literal(type, value * 0x1p64) + " * " + literal(type, 0x1p-64) + ")";
  }
  if (type.kind == Kind::Float) return float_text(static_cast<float>(value));
  return value == -0x1p31 ? "int(0x80000000u)" : std::to_string(static_cast<int>(value));
}

Expressions::Expressions(const Function& fn, Language language, int float_params)
    : fn_(fn),
      is_modern_(language == Language::Glsl300),
      position_(position_of(language)),
      float_params_(float_params),
      names_(fn.size()) {}

bool Expressions::is_inline(Id id) const { return fn_[id].op == Op::Extract; }

std::string Expressions::use(Id id) const {
  const Inst& inst = fn_[id];
  switch (inst.op) {
    case Op::Const: return literal(inst.type, inst.value);
    case Op::Param: {
      const int index = inst.type == kFloat ? inst.imm : inst.imm - float_params_;
      return (inst.type == kFloat ? "floats[" : "ints[") + std::to_string(index / kLanes) + "]." +
             kChannels[index % kLanes];
    }
    case Op::Invocation:
      return (is_modern_ ? "int(" : "floor(") + std::string(position_) + "." + kChannels[inst.imm] + ")";
    case Op::Extract: return lane(inst.args[0], inst.imm);
    default: return "v" + std::to_string(names_[id]);
  }
}

std::string Expressions::declare(Id id) {
  names_[id] = named_++;
  return type_name(fn_[id].type) + " " + use(id);
}

std::string Expressions::compute(const Inst& inst) const {
  const bool is_vector = inst.type.lanes > 1;
  const std::string type = type_name(inst.type);
  const auto unsigned_infix = [&](const char* symbol) {
    return type + "(" + as_unsigned(inst, 0) + symbol + as_unsigned(inst, 1) + ")";
  };
  switch (inst.op) {
    case Op::Add: return infix(inst, " + ");
    case Op::Sub: return infix(inst, " - ");
    case Op::Mul: return infix(inst, " * ");
    case Op::Div: return infix(inst, " / ");
    case Op::Neg: return "-" + use(inst.args[0]);
    case Op::BitAnd: return infix(inst, " & ");
    case Op::BitOr: return infix(inst, " | ");
    case Op::BitXor: return infix(inst, " ^ ");
    case Op::Shl: return use(inst.args[0]) + " << " + shift_count(inst.args[1]);
    case Op::Shr: return use(inst.args[0]) + " >> " + shift_count(inst.args[1]);
    case Op::ShrU: return type + "(" + as_unsigned(inst, 0) + " >> " + shift_count(inst.args[1]) + ")";
    case Op::QuotU: return unsigned_infix(" / ");
    case Op::RemU: return unsigned_infix(" % ");
    case Op::MinU: return type + "(min(" + as_unsigned(inst, 0) + ", " + as_unsigned(inst, 1) + "))";
    case Op::Less: return comparison(inst, " < ", "lessThan");
    case Op::LessEqual: return comparison(inst, " <= ", "lessThanEqual");
    case Op::Equal: return comparison(inst, " == ", "equal");
    case Op::LessU:
      return is_vector ? "lessThan(" + as_unsigned(inst, 0) + ", " + as_unsigned(inst, 1) + ")"
                       : as_unsigned(inst, 0) + " < " + as_unsigned(inst, 1);
    case Op::IsNan:
      // Direct3D's compiler takes it that a texture holds no NaN, and drops `isnan`. It leaves the bits
      // alone.
      if (is_modern_) {
        const std::string size = "(" + call("floatBitsToInt", inst.args) + " & 0x7fffffff)";
        return is_vector ? "greaterThan(" + size + ", ivec4(0x7f800000))" : size + " > 0x7f800000";
      }
      return is_vector ? "not(lessThanEqual(vec4(0.0), " + call("abs", inst.args) + "))"
                       : "!(0.0 <= " + call("abs", inst.args) + ")";
    case Op::And: return by_lanes(inst, " && ", "");
    case Op::Or: return by_lanes(inst, " || ", "");
    case Op::Not: return is_vector ? call("not", inst.args) : "!" + use(inst.args[0]);
    case Op::Any: return fn_[inst.args[0]].type.lanes > 1 ? call("any", inst.args) : use(inst.args[0]);
    case Op::Select:
      if (fn_[inst.args[0]].type.lanes == 1)
        return use(inst.args[0]) + " ? " + use(inst.args[1]) + " : " + use(inst.args[2]);
      // Given a bvec, `mix` selects and does no arithmetic. Only floats have that overload.
      if (is_modern_ && inst.type.kind == Kind::Float)
        return call("mix", {inst.args[2], inst.args[1], inst.args[0]});
      return by_lanes(inst, " ? ", " : ");
    case Op::ToFloat:
    case Op::ToInt:
    case Op::Splat: return call(type, inst.args);
    case Op::UintToFloat: return type + "(" + as_unsigned(inst, 0) + ")";
    case Op::Pack: return pack(inst);
    case Op::Ramp: return use(inst.args[0]) + " + " + literal(kInt, inst.imm) + " * ivec4(0, 1, 2, 3)";
    case Op::Fetch: {
      const std::string sampler = "a" + std::to_string(inst.imm) + ", ";
      return is_modern_ ? "texelFetch(" + sampler + call("ivec2", inst.args) + ", 0)"
                        : "texture2D(" + sampler + call("vec2", inst.args) + ")";
    }
    case Op::FetchUniform: {
      const Inst& index = fn_[inst.args[0]];
      return "a" + std::to_string(inst.imm) + "[" +
             (index.op == Op::Const ? literal(kInt, index.value) : use(inst.args[0])) + "]";
    }
    case Op::Native: return native_call(inst);
    default: return call(built_in(inst.op), inst.args);
  }
}

std::string Expressions::call(const std::string& function, const Ids& args) const {
  std::string text = function + "(";
  for (size_t i = 0; i < args.size(); ++i) text += (i == 0 ? "" : ", ") + use(args[i]);
  return text + ")";
}

std::string Expressions::infix(const Inst& inst, const char* symbol) const {
  return use(inst.args[0]) + symbol + use(inst.args[1]);
}

std::string Expressions::as_unsigned(const Inst& inst, size_t index) const {
  const Inst& operand = fn_[inst.args[index]];
  const std::string type = vector_name("u", "uint", operand.type.lanes);
  if (operand.op != Op::Const) return call(type, {inst.args[index]});
  return type + "(" + std::to_string(static_cast<uint32_t>(static_cast<int32_t>(operand.value))) + "u)";
}

std::string Expressions::comparison(const Inst& inst, const char* symbol, const char* function) const {
  return inst.type.lanes > 1 ? call(function, inst.args) : infix(inst, symbol);
}

std::string Expressions::lane(Id id, int lane) const {
  const Inst& inst = fn_[id];
  if (inst.op == Op::Const) return literal({inst.type.kind}, inst.value);
  return inst.type.lanes == 1 ? use(id) : use(id) + "." + kChannels[lane];
}

// GLSL has these operators for scalars only.
std::string Expressions::by_lanes(const Inst& inst, const char* first, const char* second) const {
  std::string text;
  for (int i = 0; i < inst.type.lanes; ++i) {
    text += (i == 0 ? "" : ", ") + lane(inst.args[0], i) + first + lane(inst.args[1], i);
    if (inst.args.size() > 2) text += second + lane(inst.args[2], i);
  }
  return inst.type.lanes == 1 ? text : type_name(inst.type) + "(" + text + ")";
}

std::string Expressions::shift_count(Id id) const {
  return fn_[id].op == Op::Const ? std::to_string(static_cast<int>(fn_[id].value) & 31)
                                 : "(" + use(id) + " & 31)";
}

// Neighbouring lanes of one vector are written as one swizzle.
std::string Expressions::pack(const Inst& inst) const {
  std::string text;
  for (size_t i = 0; i < inst.args.size(); ++i) {
    const Inst& part = fn_[inst.args[i]];
    const bool continues = i > 0 && part.op == Op::Extract && fn_[inst.args[i - 1]].op == Op::Extract &&
                           fn_[inst.args[i - 1]].args == part.args;
    text += continues ? std::string(1, kChannels[part.imm]) : (i == 0 ? "" : ", ") + use(inst.args[i]);
  }
  return type_name(inst.type) + "(" + text + ")";
}

std::string Expressions::native_call(const Inst& inst) const {
  const NativeFunction& native = fn_.natives[inst.imm];
  std::string text = native.name + "(";
  auto next = inst.args.begin();
  for (const NativeFunction::Slot& slot : native.parameters) {
    text += (next == inst.args.begin() ? "" : ", ") + call(slot_type(slot), {next, next + slot.components});
    next += slot.components;
  }
  text += ")";
  for (int i = native.result.components; i < inst.type.lanes; ++i) text += ", 0.0";
  return type_name(inst.type) + "(" + text + ")";
}

}  // namespace lockstep::glsl
