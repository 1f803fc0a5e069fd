#include "wgsl/print.h"

#include <algorithm>
#include <utility>

#include "ir/code_text.h"
#include "ir/evaluate.h"
#include "ir/flow.h"
#include "wgsl/expression.h"
#include "wgsl/status.h"

namespace lockstep::wgsl {
namespace {

using namespace ir;

int64_t items_in(int64_t words, Type type) { return (words + type.lanes - 1) / type.lanes; }

class ComputePrinter : CodeText {
 public:
  ComputePrinter(const Function& fn, int float_params)
      : fn_(fn), float_params_(float_params), values_(fn, float_params) {}

  std::string run() {
    print_uniforms();
    print_bindings();
    print_locals(true);
    line("@compute @workgroup_size(" + std::to_string(fn_.workgroup.columns) + ", " +
         std::to_string(fn_.workgroup.rows) + ")");
    open("fn main(@builtin(global_invocation_id) id: vec3u, @builtin(local_invocation_id) within: vec3u)");
    line("let place = vec4i(vec2i(id.xy) + given.first, vec2i(within.xy));");
    print_locals(false);
    print_block(fn_.body);
    close();
    return std::move(text);
  }

 private:
  // For each of `count` inputs, outputs or locals, the widest type in which `op` reaches it. Void if it does
  // not.
  [[nodiscard]] std::vector<Type> types_reached_by(Op op, size_t count) const {
    std::vector<Type> types(count);
    walk(fn_, fn_.body, [&](Id id) {
      const Inst& inst = fn_[id];
      if (inst.op != op) return;
      const Type type = has_value(op) ? inst.type : fn_[inst.args.back()].type;
      types[inst.imm] = {type.kind, std::max(type.lanes, types[inst.imm].lanes)};
    });
    return types;
  }

  void print_uniform_array(const std::string& name, Kind kind, int64_t scalars) {
    if (scalars == 0 || kind == Kind::Void) return;
    line(name + ": array<" + type_name({kind, kLanes}) + ", " + std::to_string(padded(scalars) / kLanes) +
         ">,");
  }

  void print_uniforms() {
    open("struct Given");
    line("first: vec2i,");
    line("@size(8) tag: i32,");
    print_uniform_array("floats", Kind::Float, float_params_);
    print_uniform_array("ints", Kind::Int, std::ssize(fn_.params) - float_params_);
    const std::vector<Input>& inputs = fn_.signature.inputs;
    const std::vector<Type> types = types_reached_by(Op::FetchUniform, inputs.size());
    for (size_t i = 0; i < inputs.size(); ++i)
      print_uniform_array("a" + std::to_string(i), types[i].kind, padded_length(inputs[i].layout));
    close();
    line("@group(0) @binding(0) var<uniform> given: Given;");
  }

  // In words, or 0 if it may change. Each index is clamped to its array, which is quicker with a constant.
  [[nodiscard]] int64_t input_length(size_t input) const {
    const Input& array = fn_.signature.inputs[input];
    if (array.dynamic_shape || array.is_view) return 0;
    return padded_length(array.layout) / (array.layout.format == Format::Unorm8 ? kLanes : 1);
  }

  [[nodiscard]] int64_t output_length(size_t output) const {
    const Grid& grid = fn_.signature.grid;
    const int64_t rows = grid.dynamic || fn_.recurrence.is_folded ? 0 : int64_t{grid.size[1]} * grid.size[2];
    if (fn_.outputs[output].components == 1) return rows * padded(grid.size[0]);
    return rows * grid.size[0] * (fn_.signature.graphical ? 1 : kLanes);
  }

  void print_buffer(const std::string& declaration, Type type, int64_t words) {
    if (type.kind == Kind::Void) return;
    const std::string length = words == 0 ? "" : ", " + std::to_string(items_in(words, type));
    line("@group(0) @binding(" + std::to_string(bindings_++) + ") var<storage, " + declaration + ": array<" +
         type_name(type) + length + ">;");
  }

  // An output is declared as exactly what is stored: to write one lane of a vector may write all four.
  void print_bindings() {
    input_types_ = types_reached_by(Op::BufferLoad, fn_.signature.inputs.size());
    const std::vector<Type> written = types_reached_by(Op::InputStore, input_types_.size());
    for (size_t i = 0; i < input_types_.size(); ++i) {
      const bool is_written = written[i] != kVoid;
      print_buffer((is_written ? "read_write> a" : "read> a") + std::to_string(i),
                   is_written ? written[i] : input_types_[i], input_length(i));
    }
    const std::vector<Type> types = types_reached_by(Op::BufferStore, fn_.outputs.size());
    for (size_t i = 0; i < types.size(); ++i)
      print_buffer("read_write> out" + std::to_string(i), types[i], output_length(i));
    if (contains(fn_, fn_.body, Op::Report)) text += status_source(bindings_);
  }

  void print_locals(bool are_shared) {
    const std::vector<Type> types = types_reached_by(Op::LocalLoad, fn_.locals.size());
    for (size_t i = 0; i < types.size(); ++i) {
      if (types[i].kind == Kind::Void || fn_.locals[i].is_shared != are_shared) continue;
      line((are_shared ? "var<workgroup> local" : "var local") + std::to_string(i) + ": array<" +
           type_name(types[i]) + ", " + std::to_string(fn_.locals[i].length) + ">;");
    }
  }

  void print_block(const Block& block) {
    for (const Id id : block.insts) {
      const Inst& inst = fn_[id];
      const auto operand = [&](size_t index) { return values_.use(inst.args[index]); };
      switch (inst.op) {
        case Op::If: print_if(inst); break;
        case Op::Loop: print_loop(id); break;
        case Op::BreakIf:
          open("if (" + operand(0) + ")");
          assign(fn_[loop_].results, std::span(inst.args).subspan(1));
          line("break;");
          close();
          break;
        case Op::LocalStore: line(local_element(inst) + " = " + operand(1) + ";"); break;
        case Op::InputStore:
        case Op::BufferStore:
          line((inst.op == Op::InputStore ? "a" : "out") + std::to_string(inst.imm) + "[" +
               values_.as_unsigned(inst.args[0]) + "] = " + operand(1) + ";");
          break;
        case Op::Report:
          line("report(given.tag, " + operand(0) + ", " + operand(1) + ", " + operand(2) + ");");
          break;
        case Op::Barrier:
          line(inst.imm == 0 ? "workgroupBarrier();" : "workgroupBarrier(); storageBarrier();");
          break;
        default: line("let " + values_.name(id) + " = " + value_of(inst) + ";");
      }
    }
  }

  [[nodiscard]] std::string value_of(const Inst& inst) const {
    if (inst.op == Op::LocalLoad) return local_element(inst);
    if (!reads_input(inst.op)) return values_.compute(inst);
    const bool is_uniform = inst.op == Op::FetchUniform;
    const std::string array = (is_uniform ? "given.a" : "a") + std::to_string(inst.imm);
    const std::string position = position_for(inst);
    const bool is_lane = inst.type.lanes == 1 && (is_uniform || input_types_[inst.imm].lanes > 1);
    return array + (is_lane ? "[" + position + " >> 2u][" + position + " & 3u]" : "[" + position + "]");
  }

  // WGSL refuses a literal index that is beyond an array of fixed length. Such a load may give anything.
  [[nodiscard]] std::string position_for(const Inst& load) const {
    const Inst& position = fn_[load.args[0]];
    const int64_t words = input_length(load.imm);
    const bool is_beyond = position.op == Op::Const && words > 0 &&
                           static_cast<uint32_t>(to_int32(position.value)) >= items_in(words, load.type);
    return is_beyond ? "0u" : values_.as_unsigned(load.args[0]);
  }

  [[nodiscard]] std::string local_element(const Inst& inst) const {
    return "local" + std::to_string(inst.imm) + "[min(" + values_.as_unsigned(inst.args[0]) + ", " +
           std::to_string(fn_.locals[inst.imm].length - 1) + "u)]";
  }

  void declare_results(const Inst& control) {
    for (const Id id : control.results)
      line("var " + values_.name(id) + ": " + type_name(fn_[id].type) + ";");
  }

  void assign(const Ids& variables, std::span<const Id> values) {
    for (size_t i = 0; i < variables.size(); ++i)
      line(values_.use(variables[i]) + " = " + values_.use(values[i]) + ";");
  }

  void print_side(const std::string& heading, const Block& side, const Ids& results) {
    open(heading);
    print_block(side);
    assign(results, side.yields);
    close();
  }

  void print_if(const Inst& inst) {
    declare_results(inst);
    print_side("if (" + values_.use(inst.args[0]) + ")", inst.blocks[0], inst.results);
    if (!inst.blocks[1].insts.empty() || !inst.results.empty())
      print_side("else", inst.blocks[1], inst.results);
  }

  // A turn works on copies of the carried values, so that these can be given their next ones in any order.
  void print_loop(Id id) {
    const Inst& loop = fn_[id];
    declare_results(loop);
    const auto variable = [&](size_t i) { return "next_" + values_.use(loop.carried[i]); };
    for (size_t i = 0; i < loop.carried.size(); ++i) {
      values_.name(loop.carried[i]);
      line("var " + variable(i) + " = " + values_.use(loop.args[i]) + ";");
    }
    // Browsers add a slower counter of their own to a loop unless they can see that it ends. No GPU lives
    // through this many turns.
    open("for (var turn = 0; turn < 2147483647; turn++)");
    for (size_t i = 0; i < loop.carried.size(); ++i)
      line("let " + values_.use(loop.carried[i]) + " = " + variable(i) + ";");
    const Id outer = std::exchange(loop_, id);
    print_block(loop.blocks[0]);
    loop_ = outer;
    for (size_t i = 0; i < loop.carried.size(); ++i)
      line(variable(i) + " = " + values_.use(loop.blocks[0].yields[i]) + ";");
    close();
  }

  const Function& fn_;
  int float_params_;
  Expressions values_;
  std::vector<Type> input_types_;
  int bindings_ = 1;
  Id loop_ = kNone;
};

}  // namespace

std::string print(const Function& fn, int float_params) { return ComputePrinter(fn, float_params).run(); }

}  // namespace lockstep::wgsl
