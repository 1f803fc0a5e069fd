#include "passes/cells.h"

#include <algorithm>
#include <cstring>

#include "compile/compile.h"
#include "ir/flow.h"

namespace lockstep::passes {
namespace {

using namespace ir;

constexpr int kMostCells = 64;

// The output comes first, and then each input.
constexpr size_t kBufferBytes = 1 << 20;
size_t address_of(int buffer) { return compile::kFirstBufferAddress + buffer * kBufferBytes; }

void fill_memory(const Function& fn, Environment& environment) {
  const int inputs = static_cast<int>(environment.inputs.size());
  environment.memory.resize(address_of(1 + inputs));
  for (int i = 0; i < inputs; ++i) {
    const std::vector<double>& elements = environment.inputs[i].elements;
    const std::vector<float> floats(elements.begin(), elements.end());
    std::memcpy(&environment.memory[address_of(1 + i)], floats.data(), floats.size() * sizeof(float));
  }
  const auto value_of = [&](const Param& param) -> double {
    switch (param.source) {
      case Param::Source::OutputAddress: return address_of(0);
      case Param::Source::InputAddress: return address_of(1 + param.index);
      case Param::Source::LastAddress: return environment.memory.size() - 32;
      default: return environment.inputs.at(param.index).elements.at(0);
    }
  };
  for (const Param& param : fn.params) environment.params.push_back(value_of(param));
}

}  // namespace

std::optional<std::vector<float>> cells_of(const Function& fn, Environment environment) {
  // A sweep needs a history, and a runtime to drive it.
  if (fn.recurrence.first_input > 0 && !contains(fn, fn.body, Op::Remember)) return std::nullopt;
  for (const Op op : {Op::Fetch, Op::FetchUniform, Op::Barrier}) {
    if (contains(fn, fn.body, op)) return std::nullopt;
  }
  const bool stores = contains(fn, fn.body, Op::MemStore);
  if (stores || contains(fn, fn.body, Op::MemLoad)) fill_memory(fn, environment);
  Interpreter interpreter(fn, environment);
  std::vector<float> cells(std::min(fn.signature.grid.size[0], kMostCells));
  const int count = static_cast<int>(cells.size());
  if (stores) {
    interpreter.run(0, (count + fn.tile.width - 1) / fn.tile.width, 0, 1);
    std::memcpy(cells.data(), &interpreter.environment().memory[address_of(0)], count * sizeof(float));
    return cells;
  }

  if (contains(fn, fn.body, Op::BufferStore)) {
    interpreter.environment().memory.resize(kBufferBytes);
    for (int column = 0; column < count; ++column) interpreter.run(column);
    std::memcpy(cells.data(), interpreter.environment().memory.data(), count * sizeof(float));
    return cells;
  }

  if (fn.body.yields.empty()) return std::nullopt;  // a step that only remembers

  // A shader is told its texel, and anything earlier its first cell.
  const bool is_shader = std::ranges::count(fn.insts, Op::Invocation, &Inst::op) > 0;
  const int lanes = fn[fn.body.yields[0]].type.lanes;
  for (int x = 0; x < count; ++x) {
    const Outcome outcome = interpreter.run(is_shader ? x / lanes : x - x % lanes);
    cells[x] = static_cast<float>(outcome.values[x % lanes]);
  }
  return cells;
}

}  // namespace lockstep::passes
