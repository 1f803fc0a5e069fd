#include "graph/graph.h"

#include <algorithm>

namespace lockstep::graph {
namespace {

constexpr size_t kMostLinks = 8;

// Each costs a compile.
constexpr size_t kMostFusions = 32;

}  // namespace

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
  for (int step = 0; step < std::ssize(steps_);) {
    const int fused = submit_fused(step, pending);
    if (fused == 0) submit_step(step, pending);
    step += std::max(fused, 1);
  }
}

std::span<const Value> Graph::operands_of(const Step& step) const {
  return std::span(operands_).subspan(step.first_operand, step.operand_count);
}

std::vector<Link> Graph::links_from(int first) const {
  std::vector<Link> links;
  for (int index = first; index < std::ssize(steps_) && links.size() < kMostLinks; ++index) {
    const auto* call = std::get_if<Call>(&steps_[index].node);
    if (call == nullptr) break;
    Link link{call->kernel, call->argument_count, steps_[index].operand_count};
    if (index > first) {
      const Step& before = steps_[index - 1];
      const Call& producer = std::get<Call>(before.node);
      if (lives_[before.first_output].last_step != index || producer.grid != call->grid ||
          !Fusion::may_join(*producer.kernel, *call->kernel))
        break;
      for (int input = 0; input < link.input_count; ++input) {
        if (operands_of(steps_[index])[input] == before.first_output) link.takes.push_back(input);
      }
    }
    links.push_back(std::move(link));
  }
  return links;
}

Fusion* Graph::fusion_from(int first) {
  std::vector<Link> links = links_from(first);
  if (links.size() < 2) return nullptr;
  const ir::Grid& grid = std::get<Call>(steps_[first].node).grid;
  for (const auto& fusion : fusions_) {
    if (fusion->links == links && fusion->grid == grid) return fusion.get();
  }
  if (fusions_.size() == kMostFusions) return nullptr;
  return fusions_.emplace_back(std::make_unique<Fusion>(std::move(links), grid)).get();
}

int Graph::submit_fused(int first, runtime::Pending& pending) {
  if (first + 1 == std::ssize(steps_) || !std::holds_alternative<Call>(steps_[first + 1].node)) return 0;
  std::optional<Fusion*>& fusion = steps_[first].fusion;
  if (!fusion) fusion = fusion_from(first);
  if (*fusion == nullptr || (*fusion)->is_hopeless()) return 0;

  in_use_.clear();
  for (const Step& step : std::span(steps_).subspan(first, (*fusion)->links.size())) {
    for (const Value operand : operands_of(step)) in_use_.push_back(&arguments_[operand]);
  }
  runtime::Argument output;
  const int count = (*fusion)->submit(in_use_, output, pending);
  if (count == 0) return 0;
  const int last = first + count - 1;
  arguments_[steps_[last].first_output] = std::move(output);
  for (int index = first; index <= last; ++index) {
    for (const Value operand : operands_of(steps_[index])) let_go(operand, index);
  }
  let_go(steps_[last].first_output, last);
  return count;
}

void Graph::submit_step(int index, runtime::Pending& pending) {
  Step& step = steps_[index];
  const std::span<const Value> operands = operands_of(step);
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
  fusions_.clear();
  operands_.clear();
}

}  // namespace lockstep::graph
