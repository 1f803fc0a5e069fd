#pragma once

#include <array>
#include <optional>
#include <vector>

#include "ir/rewriter.h"

namespace lockstep::passes {

/// What the passes that run a recurrence in order have in common. Each takes one cell's code, of Ints and
/// Floats and with its `Math` written out, whose signature has gained the `SweepInput`s.
class Sweeper : public ir::Rewriter {
 protected:
  using Place = std::array<ir::Value, 3>;

  /// What one cell gives.
  struct Outcome {
    ir::Ids yields;
    ir::Ids components;  ///< to be remembered
  };

  /// A read that is always the same way off, in its own plane.
  struct Neighbour {
    int dx;
    int dy;
  };

  explicit Sweeper(const ir::Function& fn);

  /// The value of the Cell `read`, which is `offset` from the cell in hand. It may be anything if that is not
  /// an earlier cell of the grid.
  virtual ir::Value recall(const ir::Inst& read, const Place& offset) = 0;

  ir::Id rewrite(ir::Id id) override;

  /// Writes the code of the cell at `place`. The second gives zeros unless it `is_wanted`.
  Outcome compute(const Place& place);
  Outcome compute_if(ir::Value is_wanted, const Place& place);

  Place moved_by(const Place& offset);
  [[nodiscard]] std::optional<Neighbour> as_neighbour(const ir::Inst& read) const;

  ir::Value given(ir::SweepInput input);
  [[nodiscard]] int history_input() const { return recurrence.first_input; }

  /// On a GPU: the place of the cell of a lane at `step`, and whether the grid has it.
  Place place_at(ir::Value step, ir::Value inner_lane, ir::Value outer_lane);
  ir::Value is_in_grid(const Place& place);
  ir::Value step_of(const Place& place);

  /// On a GPU: the indices in the history of a component of the cell at `step` in the lane of `place`.
  /// The outer axis is the step, so the cells of one step lie together.
  ir::Ids history_indices(ir::Value step, const Place& place, int component);

  /// A word of an output, and its value.
  struct Write {
    int output;
    ir::Value position;
    ir::Value value;
  };

  /// Of the cell in hand. If the recurrence is folded, they are wanted only for a lane's last.
  std::vector<Write> writes_of(const ir::Ids& yields);
  ir::Value is_last_in_lane();

  const ir::Recurrence& recurrence;
  const ir::Schedule& schedule;
  Place size;
  Place here;  ///< the cell in hand

 private:
  ir::Ids components_;
};

}  // namespace lockstep::passes
