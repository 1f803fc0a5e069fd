#include "ir/print.h"

#include "ir/text.h"

namespace lockstep::ir {
namespace {

std::string axis_text(int axis) { return {"xyz"[axis]}; }

std::string subscript(int index) { return "[" + std::to_string(index) + "]"; }

std::string constant_text(const Inst& constant) {
  switch (constant.type.kind) {
    case Kind::Bool: return constant.value != 0 ? "true" : "false";
    case Kind::Float: return float_text(static_cast<float>(constant.value));
    default: return number_text(constant.value);
  }
}

const char* cause_text(FaultSite::Cause cause) {
  switch (cause) {
    case FaultSite::Cause::OutOfBounds: return "out_of_bounds";
    case FaultSite::Cause::LostBits: return "lost_bits";
    case FaultSite::Cause::ArrayTooLong: return "array_too_long";
    case FaultSite::Cause::EmptyReduce: return "empty_reduce";
    case FaultSite::Cause::BadLength: return "bad_length";
    case FaultSite::Cause::NotReached: return "not_reached";
    case FaultSite::Cause::LostDigits: return "lost_digits";
    case FaultSite::Cause::Refused: return "refused";
    case FaultSite::Cause::LoopCut: break;
  }
  return "loop_cut";
}

class Printer {
 public:
  explicit Printer(const Function& fn) : fn_(fn), numbers_(fn.size(), -1) {}

  std::string run() {
    block(fn_.body, "return");
    return std::move(text_);
  }

 private:
  void line(const std::string& text) { text_.append(indent_, ' ').append(text).push_back('\n'); }

  void block(const Block& block, const char* yield_word) {
    for (const Id id : block.insts) instruction(id);
    if (!block.yields.empty()) line(yield_word + (" " + list(block.yields)));
  }

  void nested(const Block& inner, const char* yield_word) {
    indent_ += 2;
    block(inner, yield_word);
    indent_ -= 2;
  }

  void instruction(Id id) {
    const Inst& inst = fn_[id];
    std::string head;
    for (const Id result : inst.results) head += (head.empty() ? "" : ", ") + define(result);
    if (inst.type != kVoid) head = define(id);
    if (!head.empty()) head += " = ";
    head += name_of(inst.op);

    switch (inst.op) {
      case Op::If:
        line(head + " " + list(inst.args) + " {");
        nested(inst.blocks[0], "yield");
        if (!inst.blocks[1].insts.empty() || !inst.blocks[1].yields.empty()) line("} else {");
        nested(inst.blocks[1], "yield");
        return line("}");
      case Op::Loop:
        for (size_t i = 0; i < inst.carried.size() && i < inst.args.size(); ++i) {
          head += (i == 0 ? " " : ", ") + define(inst.carried[i]);
          head += " = " + use(inst.args[i]);
        }
        line(head + " {");
        nested(inst.blocks[0], "next");
        return line("}");
      case Op::Scope:
        numbers_[id] = scopes_++;
        line(head + " @" + std::to_string(numbers_[id]) + " {");
        nested(inst.blocks[0], "yield");
        return line("}");
      default: return line(head + " " + operands(inst));
    }
  }

  [[nodiscard]] std::string operands(const Inst& inst) const {
    const std::string imm = std::to_string(inst.imm);
    switch (inst.op) {
      case Op::Load:
      case Op::Read:
      case Op::Fetch:
      case Op::BufferLoad:
      case Op::FetchUniform: return input_name(inst.imm) + "[" + list(inst.args) + "]";
      case Op::BufferStore: return "output" + imm + "[" + use(inst.args[0]) + "], " + use(inst.args[1]);
      case Op::InputStore: return input_name(inst.imm) + "[" + use(inst.args[0]) + "], " + use(inst.args[1]);
      case Op::Cell:
      case Op::Remember: return list(inst.args) + " component " + imm;
      case Op::MemLoad: return address(inst);
      case Op::MemStore: return address(inst) + ", " + use(inst.args.back());
      case Op::LocalLoad: return local(inst);
      case Op::LocalStore: return local(inst) + ", " + use(inst.args.back());
      case Op::Ramp: return list(inst.args) + " step " + imm;
      case Op::Extract: return list(inst.args) + " lane " + imm;
      case Op::Native: return fn_.natives[inst.imm].name + "(" + list(inst.args) + ")";
      case Op::Fault: return cause_text(fn_.faults[inst.imm].cause) + (" " + list(inst.args));
      case Op::Exit: return "@" + std::to_string(numbers_[inst.imm]);
      default: return list(inst.args);
    }
  }

  [[nodiscard]] std::string address(const Inst& inst) const {
    return "[" + use(inst.args[0]) + (inst.imm == 0 ? "" : " + " + std::to_string(inst.imm)) + "]";
  }

  [[nodiscard]] std::string local(const Inst& inst) const {
    const std::string name = "$" + std::to_string(inst.imm);
    return fn_.locals[inst.imm].length == 1 ? name : name + "[" + use(inst.args[0]) + "]";
  }

  [[nodiscard]] std::string input_name(size_t input) const {
    const bool named = input < fn_.input_names.size() && !fn_.input_names[input].empty();
    return named ? fn_.input_names[input] : "input" + std::to_string(input);
  }

  [[nodiscard]] std::string param_text(const Param& param) const {
    using enum Param::Source;
    std::string input = input_name(param.index);
    switch (param.source) {
      case Scalar: return input;
      case Extent: return input + ".shape" + subscript(param.axis);
      case Stride: return input + ".strides" + subscript(param.axis);
      case Offset: return input + ".offset";
      case Element: return input + ".element";
      case TextureWidth: return input + ".texture_width";
      case TextureHeight: return input + ".texture_height";
      case TextureShift: return input + ".texture_shift";
      case InputAddress: return input + ".address";
      case TargetWidth: return "target.width";
      case GridSize: return "grid." + axis_text(param.axis);
      case Seed: return "seed" + subscript(param.axis);
      case Zero: return "hidden.zero" + subscript(param.index);
      case One: return "hidden.one";
      case Infinity: return "hidden.infinity";
      case NotANumber: return "hidden.nan";
      case OutputAddress: return "output" + subscript(param.index) + ".address";
      case LastAddress: return "memory.last";
    }
    return "?";
  }

  std::string define(Id id) {
    numbers_[id] = values_++;
    return use(id) + ": " + type_text(fn_[id].type);
  }

  [[nodiscard]] std::string use(Id id) const {
    if (id < 0 || id >= fn_.size()) return "%none";
    const Inst& inst = fn_[id];
    switch (inst.op) {
      case Op::Const: return constant_text(inst);
      case Op::Param: return param_text(fn_.params[inst.imm]);
      case Op::Thread: return "thread." + axis_text(inst.imm);
      case Op::Invocation: return "invocation" + subscript(inst.imm);
      default: return numbers_[id] < 0 ? "%undefined" : "%" + std::to_string(numbers_[id]);
    }
  }

  [[nodiscard]] std::string list(const Ids& ids) const {
    std::string text;
    for (const Id id : ids) text += (text.empty() ? "" : ", ") + use(id);
    return text;
  }

  const Function& fn_;
  std::vector<int> numbers_;
  int values_ = 0;
  int scopes_ = 0;
  size_t indent_ = 0;
  std::string text_;
};

}  // namespace

std::string type_text(Type type) {
  static constexpr std::array kNames = {"void", "bool", "num", "i32", "f32"};
  const std::string name = kNames[static_cast<size_t>(type.kind)];
  return type.lanes == 1 ? name : name + "x" + std::to_string(type.lanes);
}

std::string print(const Function& fn) { return Printer(fn).run(); }

}  // namespace lockstep::ir
