#include "lower/kernel.h"

#include <utility>

#include "ir/print.h"
#include "ir/text.h"
#include "ir/validate.h"

namespace lockstep::lower {

Kernel::Kernel(std::string body, int width) : body_(std::move(body)) { signature.grid.size[0] = width; }

Kernel Kernel::from_source(std::string source, int width) {
  Kernel kernel("", width);
  kernel.program.source = std::move(source);
  return kernel;
}

Kernel& Kernel::input(const std::string& name, ir::Input input, ir::InputValue value) {
  if (input.constant_name.empty()) parameters_ += (parameters_.empty() ? "" : ", ") + name;
  signature.inputs.push_back(std::move(input));
  call_.inputs.push_back(std::move(value));
  return *this;
}

Kernel& Kernel::number(const std::string& name, double value) { return input(name, {}, {{value}}); }

Kernel& Kernel::array(const std::string& name, Numbers elements, std::vector<int> shape) {
  if (shape.empty()) shape = {static_cast<int>(elements.size())};
  const ir::Layout layout = ir::lay_out(shape, ir::Format::Float32);
  return input(name, {.kind = ir::Input::Kind::Array, .layout = layout}, {std::move(elements), shape});
}

Kernel& Kernel::pixels(const std::string& name, Numbers elements, std::vector<int> shape) {
  array(name, std::move(elements), std::move(shape)).signature.inputs.back().vector_cells = true;
  return *this;
}

Kernel& Kernel::constant(const std::string& name, double value) {
  return input(name, {.constant_name = name, .value = value}, {{value}});
}

Kernel& Kernel::helper(std::string source) {
  program.helpers.push_back({"", std::move(source)});
  return *this;
}

ir::Function Kernel::lowered() {
  if (!body_.empty())
    program.source = "function (" + parameters_ + ") { const x = this.thread.x;\n" + body_ + "\n}";
  ir::Function fn = lower(program, signature);
  EXPECT_EQ(ir::validate(fn), "") << program.source << '\n' << ir::print(fn);
  return fn;
}

std::vector<ir::Outcome> Kernel::cells(const ir::Function& fn) {
  call_.grid = signature.grid.size;
  ir::Interpreter interpreter(fn, call_);
  std::vector<ir::Outcome> cells;
  for (int y = 0; y < signature.grid.size[1]; ++y) {
    for (int x = 0; x < signature.grid.size[0]; ++x) cells.push_back(interpreter.run(x, y));
  }
  return cells;
}

Numbers Kernel::run() {
  Numbers values;
  try {
    for (const ir::Outcome& cell : cells(lowered())) {
      EXPECT_FALSE(cell.fault) << program.source;
      values.insert(values.end(), cell.values.begin(), cell.values.end());
    }
  } catch (SourceError& error) {
    lower::locate(program, error);
    ADD_FAILURE() << describe(error);
  }
  return values;
}

std::string Kernel::fault() {
  const ir::Function fn = lowered();
  for (const ir::Outcome& cell : cells(fn)) {
    if (cell.fault)
      return fn.faults[cell.fault->site].subject + "[" + ir::number_text(cell.fault->detail) + "]";
  }
  return "";
}

std::string Kernel::error() {
  try {
    lowered();
  } catch (SourceError& error) {
    lower::locate(program, error);
    return describe(error);
  }
  return "";
}

int count(const ir::Function& fn, ir::Op op) {
  int total = 0;
  ir::walk(fn, fn.body, [&](ir::Id id) { total += fn[id].op == op ? 1 : 0; });
  return total;
}

std::string repeat(const std::string& text, int times) {
  std::string result;
  for (int i = 0; i < times; ++i) result += text;
  return result;
}

}  // namespace lockstep::lower
