#include "runtime/sweep.h"

#include <algorithm>

#include "base/errors.h"
#include "runtime/launch.h"
#include "runtime/steps.h"

namespace lockstep::runtime {
namespace {

using ir::SweepInput;

/// However few its cells, a step takes a GPU as long as this many would.
constexpr double kFewestCellsInStep = 4096;

class SweepLauncher {
 public:
  SweepLauncher(Form& form, const Request& request, std::span<const Argument> outputs)
      : form_(form),
        sweep_(*form.compiled().sweep),
        target_(form.backend().target()),
        grid_(request.grid),
        outputs_(outputs),
        inputs_(request.inputs.begin(), request.inputs.end()),
        request_(request) {
    for (const Argument& input : added_) inputs_.push_back(&input);
    request_.inputs = inputs_;
    added_[0] = new_history();
    for (int axis = 0; axis < 3; ++axis)
      added_[static_cast<int>(SweepInput::Width) + axis].value = grid_.size[axis];
  }

  void run() {
    const std::vector<compile::Routine>& routines = form_.compiled().routines;
    if (target_.dialect().has_textures) {
      draw_steps(routines[0]);
      request_.grid = compile::grid_of_outputs(form_.compiled(), grid_);
    }
    for (size_t index = target_.dialect().has_textures ? 1 : 0; index < routines.size(); ++index) {
      if (target_.dialect().has_atomics) {
        dispatch_steps(routines[index], index);
      } else {
        launch_routine(form_, index, request_, outputs_);
      }
    }
  }

 private:
  void set(SweepInput input, int value) { added_[static_cast<int>(input)].value = value; }

  Argument new_history() {
    const ArrayType type{compile::history_layout(sweep_, grid_),
                         compile::history_texture(sweep_, grid_, target_)};
    Backend& backend = form_.backend();
    return Argument::of(
        std::make_shared<Storage>(backend, type, backend.allocate(type, Backend::Contents::Any)));
  }

  void launch(size_t index, std::span<const Argument> outputs, Part part, const Band& lanes) {
    part.starts_submission = cost_ > kOperationsPerSubmission;
    if (part.starts_submission) cost_ = 0;
    launch_routine(form_, index, request_, outputs, part);
    cost_ +=
        form_.launch.cell_cost * part.steps * std::max(1.0 * lanes.columns * lanes.rows, kFewestCellsInStep);
  }

  void dispatch_steps(const compile::Routine& routine, size_t index) {
    const Steps steps(sweep_.schedule, grid_, routine, target_);
    set(SweepInput::Lag, steps.lag);
    for (int step = 0; step < steps.end; step += steps.at_once) {
      const int count = std::min(steps.at_once, steps.end - step);
      const Band lanes = steps.lanes(step, step + count - 1);
      set(SweepInput::Step, step);
      set(SweepInput::Steps, count);
      launch(index, outputs_, {.tiles = lanes, .steps = count, .continues = step > 0}, lanes);
    }
  }

  // See passes/sweep_draws.h.
  void draw_steps(const compile::Routine& routine) {
    const Steps steps(sweep_.schedule, grid_, routine, target_);
    request_.grid = compile::history_grid(sweep_, grid_);
    const int slots = request_.grid.size[2];
    Argument target = new_history();
    // One rectangle over two slots has little else in it if they are short, or each is a few whole rows.
    const ArrayType type = target.type();
    const bool are_slots_adjacent =
        type.layout.strides[0] <= kFewestCellsInStep ||
        (!type.texture.is_wrapped() && request_.grid.size[1] == sweep_.history.components);
    for (int step = 0; step < steps.end; ++step) {
      const Band lanes = steps.lanes(step - 1, step);
      const int slot = step % slots;
      const auto draw = [&](int first, int last) {
        launch(0, {&target, 1}, {.tiles = texels_of(type, lanes, first, last)}, lanes);
      };
      set(SweepInput::Step, step);
      const bool is_one_draw = slot > 0 && are_slots_adjacent;
      if (step > 0 && !is_one_draw) draw((step - 1) % slots, (step - 1) % slots);
      draw(is_one_draw ? slot - 1 : slot, slot);
      std::swap(added_[0].storage, target.storage);
    }
  }

  // A rectangle that has these lanes of the slots from `first` to `last`. To draw more does no harm.
  [[nodiscard]] Band texels_of(const ArrayType& history, const Band& lanes, int first, int last) const {
    const ir::Layout& layout = history.layout;
    const int per_texel = ir::elements_per_texel(layout.format);
    const int components = sweep_.history.components;
    const auto texel_at = [&](int slot, int row, int lane) {
      return (slot * layout.strides[0] + row * layout.strides[1] + lane) / per_texel;
    };
    const int begin = texel_at(first, lanes.row * components, lanes.column);
    const int end =
        texel_at(last, (lanes.row + lanes.rows) * components - 1, lanes.column + lanes.columns - 1);
    const int width = history.texture.width;
    const int rows = end / width + 1 - begin / width;
    if (history.texture.is_wrapped() && rows > 1) return {0, begin / width, width, rows};
    return {begin % width, begin / width, end % width + 1 - begin % width, rows};
  }

  Form& form_;
  const compile::Sweep& sweep_;
  const ir::Target& target_;
  ir::Grid grid_;
  std::span<const Argument> outputs_;
  std::array<Argument, ir::kSweepInputs> added_;
  std::vector<const Argument*> inputs_;
  Request request_;
  double cost_ = 0;  ///< since the last submission
};

}  // namespace

void launch_sweep(Form& form, const Request& request, std::span<const Argument> outputs) {
  SweepLauncher(form, request, outputs).run();
}

}  // namespace lockstep::runtime
