#include "glsl/print.h"

#include <algorithm>
#include <map>
#include <utility>

#include "glsl/expression.h"
#include "glsl/turn_index.h"
#include "ir/code_text.h"
#include "ir/flow.h"

namespace lockstep::glsl {
namespace {

using namespace ir;

class ShaderPrinter : CodeText {
 public:
  ShaderPrinter(const Function& fn, Language language, Format format, int float_params)
      : fn_(fn),
        is_modern_(language == Language::Glsl300),
        format_(format),
        float_params_(float_params),
        values_(fn, language, float_params) {}

  std::string run() {
    print_preamble();
    text += fn_.native_source.empty() ? "" : fn_.native_source + "\n";
    open("void main()");
    for (const int local : used_by({Op::LocalLoad, Op::LocalStore})) {
      line(type_name({fn_.locals[local].kind}) + " local" + std::to_string(local) + "[" +
           std::to_string(fn_.locals[local].length) + "];");
    }
    print_block(fn_.body);
    for (size_t i = 0; i < fn_.body.yields.size(); ++i) {
      const std::string texel = values_.use(fn_.body.yields[i]);
      line(target_name(i) + " = " + (format_ == Format::Uint32 ? "uvec4(" + texel + ")" : texel) + ";");
    }
    if (is_modern_ && computes_with_floats()) ask_for_strict_arithmetic();
    close();
    return std::move(text);
  }

 private:
  [[nodiscard]] bool computes_with_floats() const {
    bool found = false;
    walk(fn_, fn_.body, [&](Id id) {
      found |= is_elementwise(fn_[id].op) && fn_[fn_[id].args[0]].type.kind == Kind::Float;
    });
    return found;
  }

  // On Direct3D and Metal, browsers let the driver assume that every number is finite and regroup sums,
  // unless the shader uses `isnan`. This use does nothing, but only a run could show that.
  void ask_for_strict_arithmetic() {
    line("if (isnan(gl_FragCoord.x)) out0 = " + prefix_of(format_) + "vec4(0);");
  }

  // The inputs or locals that these operations name.
  [[nodiscard]] std::vector<int> used_by(std::initializer_list<Op> ops) const {
    std::vector<int> used;
    walk(fn_, fn_.body, [&](Id id) {
      if (std::ranges::count(ops, fn_[id].op) > 0 && std::ranges::count(used, fn_[id].imm) == 0)
        used.push_back(fn_[id].imm);
    });
    return used;
  }

  [[nodiscard]] const Layout& layout_of(int input) const { return fn_.signature.inputs[input].layout; }

  [[nodiscard]] std::string target_name(size_t index) const {
    if (is_modern_) return "out" + std::to_string(index);
    return fn_.body.yields.size() == 1 ? "gl_FragColor" : "gl_FragData[" + std::to_string(index) + "]";
  }

  void print_uniform_array(const std::string& declaration, int64_t scalars) {
    if (scalars > 0) line("uniform " + declaration + "[" + std::to_string(padded(scalars) / kLanes) + "];");
  }

  void print_preamble() {
    if (is_modern_) line("#version 300 es");
    if (!is_modern_ && fn_.body.yields.size() > 1) line("#extension GL_EXT_draw_buffers : require");
    text += fragment_preamble(is_modern_ ? Language::Glsl300 : Language::Glsl100);
    print_uniform_array("vec4 floats", float_params_);
    print_uniform_array("ivec4 ints", std::ssize(fn_.params) - float_params_);
    for (const int input : used_by({Op::Fetch})) {
      line("uniform highp " + prefix_of(layout_of(input).format) + "sampler2D a" + std::to_string(input) +
           ";");
    }
    for (const int input : used_by({Op::FetchUniform})) {
      const char* type = prefix_of(layout_of(input).format).empty() ? "vec4 a" : "ivec4 a";
      print_uniform_array(type + std::to_string(input), padded_length(layout_of(input)));
    }
    for (size_t i = 0; is_modern_ && i < fn_.body.yields.size(); ++i) {
      line("layout(location = " + std::to_string(i) + ") out " + prefix_of(format_) + "vec4 " +
           target_name(i) + ";");
    }
  }

  void print_block(const Block& block) {
    for (const Id id : block.insts) {
      const Inst& inst = fn_[id];
      switch (inst.op) {
        case Op::If: print_if(inst); break;
        case Op::Loop: print_loop(id); break;
        case Op::BreakIf:
          open("if (" + values_.use(inst.args[0]) + ")");
          assign(fn_[loop_].results, std::span(inst.args).subspan(1));
          line("break;");
          close();
          break;
        case Op::LocalLoad:
        case Op::LocalStore: print_local_access(id); break;
        default:
          if (!values_.is_inline(id)) print_value(id);
      }
    }
  }

  void print_value(Id id) {
    const Inst& inst = fn_[id];
    std::string expression = values_.compute(inst);
    const std::string declaration = values_.declare(id);
    if (inst.op == Op::Fetch && layout_of(inst.imm).format == Format::Uint32) {
      line("uvec4 u" + values_.use(id) + " = " + expression + ";");
      expression = "ivec4(u" + values_.use(id) + ")";
    }
    line(declaration + " = " + expression + ";");
  }

  void declare_results(const Inst& control) {
    for (const Id id : control.results) line(values_.declare(id) + " = " + literal(fn_[id].type, 0) + ";");
  }

  void assign(const Ids& variables, std::span<const Id> values) {
    for (size_t i = 0; i < variables.size(); ++i)
      line(values_.use(variables[i]) + " = " + values_.use(values[i]) + ";");
  }

  void print_if(const Inst& inst) {
    declare_results(inst);
    for (const size_t side : {0, 1}) {
      if (side == 1 && inst.blocks[1].insts.empty() && inst.results.empty()) break;
      open(side == 0 ? "if (" + values_.use(inst.args[0]) + ")" : "else");
      print_block(inst.blocks[side]);
      assign(inst.results, inst.blocks[side].yields);
      close();
    }
  }

  void print_loop(Id id) {
    const Inst& loop = fn_[id];
    declare_results(loop);
    for (size_t i = 0; i < loop.carried.size(); ++i)
      line(values_.declare(loop.carried[i]) + " = " + values_.use(loop.args[i]) + ";");
    // WebGL1 allows only a counted loop. SwiftShader needs one around an indexed read: it reads 0 for
    // fragments that have left the loop, and keeps their results apart only if there are two ways out.
    const Block& body = loop.blocks[0];
    const bool is_counted =
        !is_modern_ || contains(fn_, body, Op::FetchUniform) || contains(fn_, body, Op::LocalLoad);
    // No GPU lives through this many turns.
    const std::string turn = "turn" + std::to_string(depth());
    turns_[id] = turn;
    open(is_counted ? "for (int " + turn + " = 0; " + turn + " < 2147483647; " + turn + "++)" : "for (;;)");
    const Id outer = std::exchange(loop_, id);
    print_block(loop.blocks[0]);
    loop_ = outer;

    // The carried values change all at once, so one that is another's next value is saved first.
    std::vector<std::string> next;
    for (const Id yield : loop.blocks[0].yields) {
      next.push_back(values_.use(yield));
      if (fn_[yield].owner != id && !values_.is_inline(yield)) continue;
      const std::string saved = "next" + std::to_string(next.size());
      line(type_name(fn_[yield].type) + " " + saved + " = " + next.back() + ";");
      next.back() = saved;
    }
    for (size_t i = 0; i < next.size(); ++i) line(values_.use(loop.carried[i]) + " = " + next[i] + ";");
    close();
  }

  void print_local_access(Id id) {
    const Inst& inst = fn_[id];
    const int length = fn_.locals[inst.imm].length;
    const Inst& index = fn_[inst.args[0]];
    std::string heading;
    std::string subscript = "clamp(" + values_.use(inst.args[0]) + ", 0, " + std::to_string(length - 1) + ")";
    if (index.op == Op::Const) {
      subscript = literal(kInt, std::clamp(index.value, 0.0, length - 1.0));
    } else if (const auto counted = is_modern_ ? std::nullopt : as_turn_index(fn_, inst.args[0])) {
      subscript = turns_[counted->loop];
      if (counted->step != 1) subscript += " * " + literal(kInt, counted->step);
      if (counted->first != 0) subscript += " + " + literal(kInt, counted->first);
      heading = "if (" + subscript + " >= 0 && " + subscript + " < " + std::to_string(length) + ") ";
    } else if (!is_modern_) {
      // WebGL1 allows only constants and the counters of its own loops in an index.
      heading = "for (int at = 0; at < " + std::to_string(length) +
                "; at++) if (float(at) == " + values_.use(inst.args[0]) + ") ";
      subscript = "at";
    }
    const std::string element = "local" + std::to_string(inst.imm) + "[" + subscript + "]";
    if (inst.op == Op::LocalStore) {
      line(heading + element + " = " + values_.use(inst.args[1]) + ";");
      return;
    }
    line(values_.declare(id) + " = " + literal(inst.type, 0) + ";");
    line(heading + values_.use(id) + " = " + element + ";");
  }

  const Function& fn_;
  bool is_modern_;
  Format format_;
  int float_params_;
  Expressions values_;
  Id loop_ = kNone;
  std::map<Id, std::string> turns_;  // the name of each loop's counter
};

}  // namespace

const char* vertex_shader(Language language) {
  if (language == Language::Glsl300)
    return "#version 300 es\nin vec4 corner;\nvoid main() { gl_Position = corner; }\n";
  return R"(attribute vec4 corner;
uniform vec4 viewport;
varying vec2 fragment_position;
void main() {
  gl_Position = corner;
  fragment_position = viewport.xy + (corner.xy * 0.5 + 0.5) * viewport.zw;
}
)";
}

std::string fragment_preamble(Language language) {
  const std::string precision = "precision highp float;\nprecision highp int;\n";
  return language == Language::Glsl300 ? precision : precision + "varying vec2 fragment_position;\n";
}

std::string prefix_of(Format format) {
  return format == Format::Int32 ? "i" : format == Format::Uint32 ? "u" : "";
}

std::string print(const Function& fn, Language language, Format format, int float_params) {
  return ShaderPrinter(fn, language, format, float_params).run();
}

}  // namespace lockstep::glsl
