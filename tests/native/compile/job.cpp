#include "compile/job.h"

#include <algorithm>

#include "compile/pipeline.h"
#include "ir/evaluate.h"
#include "lower/lower.h"
#include "passes/resolve_faults.h"

namespace lockstep::compile {
namespace {

std::vector<double> interpret(const ir::Function& fn, const ir::Call& call) {
  ir::Interpreter interpreter(fn, call);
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
  const ir::Format format = options.float_bytes ? ir::Format::FloatBytes : ir::Format::Float32;
  signature.inputs.push_back({.kind = ir::Input::Kind::Array,
                              .layout = ir::lay_out(shape, format, false, target.max_texture_size),
                              .on_host = true});
  call.inputs.push_back({std::move(elements), shape});
  return *this;
}

Job& Job::whole(double value, double min, double max, bool aligned) {
  signature.inputs.push_back(
      {.numbers = ir::Input::Numbers::Whole, .min = min, .max = max, .aligned = aligned});
  call.inputs.push_back({{value}});
  return *this;
}

Job& Job::scalar(double value, ir::Input::Numbers numbers) {
  signature.inputs.push_back({.numbers = numbers});
  call.inputs.push_back({{value}});
  return *this;
}

Compiled Job::compiled() const { return compile(program, signature, target, options); }

std::string Job::notes() const {
  const Compiled result = compiled();
  std::string text;
  for (const std::string& note : result.passes[0].notes) text += note + "\n";
  return text;
}

std::vector<double> Job::meant() { return interpret(lower::lower(program, signature), call); }

std::vector<double> Job::computed() {
  ir::Function fn = lower::lower(program, signature);
  Pipeline pipeline(target, options);
  pipeline.make_explicit(fn);
  passes::ignore_faults(fn);
  pipeline.choose_machine_types(fn);
  pipeline.tune_cell(fn);
  return interpret(fn, call);
}

}  // namespace lockstep::compile
