#pragma once

#include <vector>

#include "graph/fusion.h"
#include "graph/nodes.h"

namespace lockstep::graph {

/// Names a value of one graph: a scalar, or one version of a storage.
using Value = int;

/// Steps, and the values that pass between them. Everything that a backend does for a user is submitted as
/// one: a plain call is a Call and a Download, and a recorded pipeline is a longer one that is submitted many
/// times.
///
/// Nodes run in the order in which they were added. A value is let go after the last node that takes it,
/// which returns its buffer to the backend for the next node to reuse. Only literals outlast a submission.
/// Calls that follow each other may run as one `Fusion`.
class Graph {
 public:
  Value add_literal(runtime::Argument argument);

  /// A value that `set_input` must supply before each submission. They are numbered as they are added.
  Value add_input();
  void set_input(size_t input, runtime::Argument argument) {
    arguments_[inputs_[input]] = std::move(argument);
  }
  [[nodiscard]] size_t input_count() const { return inputs_.size(); }

  /// Gives the node's first output. Any others follow it.
  Value add(Node node, std::span<const Value> operands);
  Value add(Node node, Value operand) { return add(std::move(node), {&operand, 1}); }

  [[nodiscard]] const runtime::Argument& literal(Value value) const { return arguments_[value]; }

  /// Queues every node. `pending` gains their checks and results.
  void submit(runtime::Pending& pending);

  /// Makes it empty, and keeps its memory.
  void clear();

 private:
  static constexpr int kForEver = -1;

  struct Life {
    int last_step = kForEver;
    bool is_needed_on_device = false;
  };

  struct Step {
    Node node;
    int first_operand;
    int operand_count;
    Value first_output;
    int output_count;
    std::optional<Fusion*> fusion = {};  ///< of the calls from this one on, once it has been looked for
  };

  Value add_value(int last_step);
  [[nodiscard]] std::span<const Value> operands_of(const Step& step) const;
  [[nodiscard]] std::vector<Link> links_from(int first) const;
  Fusion* fusion_from(int first);

  /// Gives how many steps it queued as one, which may be none.
  int submit_fused(int first, runtime::Pending& pending);
  void submit_step(int index, runtime::Pending& pending);
  void let_go(Value value, int after_step);

  // By value.
  std::vector<runtime::Argument> arguments_;
  std::vector<Life> lives_;

  std::vector<Value> inputs_;
  std::vector<Step> steps_;
  std::vector<std::unique_ptr<Fusion>> fusions_;  ///< steps with the same links share one
  std::vector<Value> operands_;                   ///< of each step in turn
  std::vector<const runtime::Argument*> in_use_;  ///< those of the step in hand
};

}  // namespace lockstep::graph
