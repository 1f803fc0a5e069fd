#pragma once

#include <optional>
#include <vector>

#include "ir/builder.h"
#include "lower/value.h"

namespace lockstep::lower {

/// Keeps a general signature, whose sizes are parameters, to the meaning that the special one has, whose
/// sizes are constants. Where meaning hangs on a size, lowering takes it from the call in hand and records
/// a Requirement. Those of discarded attempts are kept too, since they shaped the notes.
///
/// A size can also reach a decision unseen: after `let n = 1; if (a.length > 2) n = 3`, `n` is a constant
/// only in the special lowering. So if a size picked code, and some decision then found no constant,
/// lowering starts again with `Picks::Settled`, and takes only the paths that the special one takes.
class Sizes {
 public:
  enum class Picks : uint8_t { AtRunTime, Settled };

  explicit Sizes(Picks picks) : picks_(picks) {}

  void begin_attempt(ir::Builder& builder);

  /// The value, for the call in hand, of a constant or of a pure expression over sizes.
  /// Nothing is recorded, so it may guide what to settle but must not itself decide anything.
  std::optional<double> peek(Id id);

  /// The same value, which the code may rely on from now on.
  std::optional<double> settle(Id id);

  /// Which kind of array an input is. The code may rely on it from now on.
  Element settle_element(int input);

  /// Whether `id` comes from constants and sizes alone, though each cell may choose among them.
  bool is_made_of_sizes(Id id);

  /// To be called on a condition or index that picks code. It gives `id`, or its settled value.
  Id pick(Id id);

  /// To be called where the meaning would differ if some value were a constant. `settle` does so itself.
  void miss_constant() { missed_constant_ = true; }
  [[nodiscard]] bool has_missed_constant() const { return missed_constant_; }

  /// Whether this attempt may differ from the special lowering, which `Picks::Settled` would mend.
  [[nodiscard]] bool needs_settled_picks() const { return picked_at_run_time_ && missed_constant_; }

  /// Numbers an expression that `peek` knows, so that `recall` can write it in any block of any attempt.
  int remember(Id id);
  Id recall(int formula);

  [[nodiscard]] const std::vector<ir::Requirement>& requirements() const { return requirements_; }

 private:
  enum class Origin : uint8_t { Sizes, ChoiceOfSizes, Other };

  struct Traced {
    Origin origin = Origin::Other;
    double value = 0;
  };

  Traced trace(Id id);
  [[nodiscard]] Traced trace_next(const ir::Inst& inst) const;
  [[nodiscard]] ir::Requirement formula_of(Id id) const;

  Picks picks_;
  ir::Builder* b_ = nullptr;
  std::vector<Traced> traced_;  // for the first instructions of this attempt
  std::vector<ir::Requirement> requirements_;
  std::vector<ir::Requirement> formulas_;
  bool picked_at_run_time_ = false;  // in any attempt
  bool missed_constant_ = false;
};

/// Whether it is an extent of an input or of the grid.
inline bool is_size(const ir::Param& param) {
  return param.source == ir::Param::Source::Extent || param.source == ir::Param::Source::GridSize;
}

}  // namespace lockstep::lower
