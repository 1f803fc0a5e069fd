#include "graph/graph.h"

namespace lockstep::graph {

Value Graph::add_value(int last_step) {
  arguments_.emplace_back();
  lives_.push_back({last_step});
  return static_cast<Value>(arguments_.size()) - 1;
}

Value Graph::add_literal(runtime::Argument argument) {
  const Value value = add_value(kForEver);
  arguments_[value] = std::move(argument);
  return value;
}

Value Graph::add_input() { return inputs_.emplace_back(add_value(0)); }

Value Graph::add(Node node, std::span<const Value> operands) {
  const auto step = static_cast<int>(steps_.size());
  const auto first_operand = static_cast<int>(operands_.size());
  for (const Value operand : operands) {
    operands_.push_back(operand);
    Life& life = lives_[operand];
    if (life.last_step != kForEver) life.last_step = step;
    life.is_needed_on_device |= !std::holds_alternative<Download>(node);
  }
  const auto first_output = static_cast<Value>(arguments_.size());
  const int output_count = count_outputs(node);
  for (int i = 0; i < output_count; ++i) add_value(step);
  steps_.emplace_back(
      Step{std::move(node), first_operand, static_cast<int>(operands.size()), first_output, output_count});
  return first_output;
}

void Graph::submit(runtime::Pending& pending) {
  // Even if a step throws, the graph must keep none of the caller's arrays and none of the device's memory.
  struct Cleanup {
    Graph& graph;
    ~Cleanup() {
      for (Value value = 0; value < std::ssize(graph.lives_); ++value) {
        if (graph.lives_[value].last_step != kForEver && graph.arguments_[value].storage)
          graph.arguments_[value] = {};
      }
    }
  };
  const Cleanup cleanup{*this};
  for (int step = 0; step < std::ssize(steps_); ++step) submit_step(step, pending);
}

void Graph::submit_step(int index, runtime::Pending& pending) {
  Step& step = steps_[index];
  const std::span<const Value> operands =
      std::span(operands_).subspan(step.first_operand, step.operand_count);
  const Value end_output = step.first_output + step.output_count;
  bool to_host = true;
  for (Value output = step.first_output; output < end_output; ++output) {
    to_host &= !lives_[output].is_needed_on_device;
  }
  in_use_.clear();
  for (const Value operand : operands) in_use_.push_back(&arguments_[operand]);

  graph::submit(step.node, in_use_, std::span(arguments_).subspan(step.first_output, step.output_count),
                to_host, pending);
  for (const Value operand : operands) let_go(operand, index);
  for (Value output = step.first_output; output < end_output; ++output) let_go(output, index);
}

void Graph::let_go(Value value, int after_step) {
  if (lives_[value].last_step == after_step) arguments_[value] = {};
}

void Graph::clear() {
  arguments_.clear();
  lives_.clear();
  inputs_.clear();
  steps_.clear();
  operands_.clear();
}

}  // namespace lockstep::graph
