#include "compile/job.h"

#include <algorithm>

#include "compile/stages.h"
#include "ir/evaluate.h"
#include "lower/lower.h"
#include "passes/resolve_faults.h"

namespace lockstep::compile {
namespace {

std::vector<double> interpret(const ir::Function& fn, const ir::Environment& environment) {
  ir::Interpreter interpreter(fn, environment);
  std::vector<double> cells;
  for (int y = 0; y < fn.signature.grid.size[1]; ++y) {
    for (int x = 0; x < fn.signature.grid.size[0]; ++x) {
      for (const double value : interpreter.run(x, y).values)
        cells.push_back(ir::narrow(ir::Kind::Float, value));
    }
  }
  return cells;
}

}  // namespace

Job::Job(const ir::Target& target, std::string source, const std::vector<int>& output)
    : target(target), program{std::move(source)} {
  signature.grid.rank = static_cast<int>(output.size());
  std::ranges::copy(output, signature.grid.size.begin());
}

Job& Job::array(const std::vector<int>& shape, std::vector<double> elements) {
  const ir::Format format = target.format_of(ir::Element::Any, options.precision);
  const ir::Layout layout = ir::lay_out(shape, format);
  signature.inputs.push_back({.kind = ir::Input::Kind::Array,
                              .layout = layout,
                              .texture = ir::fit_texture(layout, false, target.max_texture_size),
                              .may_be_uniforms = true});
  environment.inputs.push_back({std::move(elements), shape});
  return *this;
}

Job& Job::whole(double value, double min, double max, bool aligned) {
  signature.inputs.push_back(
      {.numbers = ir::Input::Numbers::Whole, .min = min, .max = max, .aligned = aligned});
  environment.inputs.push_back({{value}});
  return *this;
}

Job& Job::scalar(double value, ir::Input::Numbers numbers) {
  signature.inputs.push_back({.numbers = numbers});
  environment.inputs.push_back({{value}});
  return *this;
}

Compiled Job::compiled() const { return compile(lower::lower(program, signature), target, options); }

std::string Job::notes() const {
  const Compiled result = compiled();
  std::string text;
  for (const std::string& note : result.routines[0].notes) text += note + "\n";
  return text;
}

std::vector<double> Job::meant() { return interpret(lower::lower(program, signature), environment); }

std::vector<double> Job::computed() {
  ir::Function fn = lower::lower(program, signature);
  Stages stages(target, options);
  stages.make_explicit(fn);
  passes::ignore_faults(fn);
  stages.choose_machine_types(fn);
  stages.tune_cell(fn);
  return interpret(fn, environment);
}

}  // namespace lockstep::compile
