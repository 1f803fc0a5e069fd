#pragma once

#include "runtime/kernel.h"

namespace lockstep::graph {

/// One call in a run of calls on one grid, in which only the next call takes each result.
struct Link {
  runtime::KernelRef kernel;
  int argument_count = 0;
  int input_count = 0;     ///< with the constants
  std::vector<int> takes;  ///< the inputs that are the result of the link before

  bool operator==(const Link&) const = default;
};

/// Runs the first few links as one kernel, which gives the values that they would. It leaves all else to
/// the links themselves: whatever could fault or be refused is not fused, so its error is the usual one.
class Fusion {
 public:
  Fusion(std::vector<Link> links, const ir::Grid& grid) : links(std::move(links)), grid(grid) {}

  /// Whether `consumer` has settings with which it could be fused to `producer`.
  static bool may_join(const runtime::Kernel& producer, const runtime::Kernel& consumer);

  /// Queues as many links as it can, and gives their number, or 0 if that would be fewer than two. `inputs`
  /// are those of each link in turn, with results not yet made left Undefined.
  int submit(std::span<const runtime::Argument* const> inputs, runtime::Argument& output,
             runtime::Pending& pending);

  [[nodiscard]] bool is_hopeless() const { return is_hopeless_; }

  const std::vector<Link> links;
  const ir::Grid grid;

 private:
  struct Fused {
    runtime::FormRef form;
    int link_count = 0;
    size_t input_count = 0;
  };

  [[nodiscard]] runtime::Request request_of(std::span<const runtime::Argument* const> inputs,
                                            const Fused& fused) const;
  void check(std::span<const runtime::Argument* const> inputs) const;
  Fused fused_for(std::span<const runtime::Argument* const> inputs);
  [[nodiscard]] Fused make_form(std::span<const runtime::Argument* const> inputs) const;

  std::vector<Fused> forms_;
  bool is_hopeless_ = false;
};

}  // namespace lockstep::graph
