#include "compile/sweep.h"

#include <algorithm>
#include <bit>

#include "analysis/cost.h"
#include "ir/flow.h"
#include "passes/expand_math.h"
#include "passes/shorten_choices.h"
#include "passes/sweep_strips.h"
#include "passes/sweep_workgroups.h"
#include "passes/watch_for_cut_loops.h"

namespace lockstep::compile {
namespace {

using namespace ir;

// Each step of a strip waits for the one before it, and four vectors keep a processor busy meanwhile.
constexpr int kMostStripLanes = 4 * kLanes;

constexpr int kWorkgroupLanes = 64;
constexpr int kMostWorkgroupLanes = 256;  // that every device allows

// The steps of one dispatch. They make a workgroup's block about square, and are many for a lone invocation.
constexpr int kBlockSteps = 64;
constexpr int kLoneSteps = 1024;

// On WebGL a step that wraps round the history takes a second draw.
constexpr double kFewestDrawnSlots = 32;

int power_of_two_from(double count) {
  return static_cast<int>(std::bit_ceil(static_cast<unsigned>(std::min<double>(count, kMaxElements))));
}

// Rows are computed in order, so a history needs those of one strip and those that it reads.
History history_for_strips(const Recurrence& recurrence) {
  const auto [across, up, back] = recurrence.reach;
  const int strip = recurrence.schedule.axis() == 0 ? kMostStripLanes : 1;
  return {.axes = {2, 1, 0},
          .kept = {power_of_two_from(back + 1), back > 0 ? kMaxElements : power_of_two_from(strip + up)}};
}

History history_for_steps(const Recurrence& recurrence, const Target& target) {
  const Schedule& schedule = recurrence.schedule;
  History history{.axes = {schedule.axis(), schedule.lane_axes()[1], schedule.lane_axes()[0]}};
  double steps_back = 0;
  for (int axis = 0; axis < 3; ++axis) {
    const int delay = schedule.delay[axis];
    steps_back += 1.0 * recurrence.reach[axis] * (delay == Schedule::kInTurn ? kMaxElements : delay);
  }
  if (target.dialect().has_textures) {
    // The outputs are drawn from it at the end.
    if (recurrence.is_folded)
      history.kept[0] = power_of_two_from(std::max(steps_back + 1, kFewestDrawnSlots));
  } else {
    // A workgroup that is read from may be two blocks further on, and one more for each that lies between.
    const bool has_lag = schedule.axis() == 0 && schedule.delay[1] != 0;
    const int blocks = has_lag ? 2 + recurrence.reach[1] / kWorkgroupLanes : 0;
    history.kept[0] = power_of_two_from(steps_back + 1 + 1.0 * blocks * kBlockSteps);
  }
  return history;
}

int strip_lanes(const Function& fn, const Stages& stages) {
  const Schedule& schedule = fn.recurrence.schedule;
  const Grid& grid = fn.signature.grid;
  const int axis = schedule.lane_axes()[0];
  const int available = grid.dynamic && axis < grid.rank ? kMostStripLanes : grid.size[axis];
  if (reason_for_width_one(fn, {}, stages) != nullptr || schedule.delay[1] == Schedule::kInTurn ||
      available < kLanes)
    return 1;
  if (contains(fn, fn.body, Op::LocalLoad)) return kLanes;
  // The edge has a copy of the code, and each component takes registers.
  const double room = stages.recipe().most_operations / 2 / analysis::code_size(fn, fn.body);
  const int vectors = fn.recurrence.components.size() > 4 || contains(fn, fn.body, Op::Loop) ? 2 : 4;
  const auto fitting =
      static_cast<unsigned>(std::clamp<double>(std::min(room, 1.0 * available / kLanes), 1, vectors));
  return kLanes * static_cast<int>(std::bit_floor(fitting));
}

Plan plan_strips(const Function& fn, Stages stages) {
  Plan made{fn};
  passes::expand_math(made.fn, stages.target());
  made.cost = analysis::likely_cost(made.fn, {});
  const int lanes = strip_lanes(made.fn, stages);
  if (lanes > 1) passes::shorten_choices(made.fn);
  const bool is_short = 2 * analysis::code_size(made.fn, made.fn.body) <= stages.recipe().most_operations;
  passes::sweep_strips(made.fn, lanes, stages.options().widen && is_short);
  stages.tune_cell(made.fn);
  stages.make_tile(made.fn, {lanes});
  made.cost /= std::min(lanes, kLanes);
  made.notes = std::move(stages.notes);
  const bool is_strip = fn.recurrence.schedule.axis() == 0;
  made.fn.tile = is_strip ? Tile{1, lanes} : Tile{lanes, 1};
  if (lanes > 1)
    made.notes.push_back(std::to_string(lanes) + (is_strip ? " rows" : " cells of a row") + " go in step");
  return made;
}

int workgroup_lanes(const Function& fn) {
  const Schedule& schedule = fn.recurrence.schedule;
  const Grid& grid = fn.signature.grid;
  const int axis = schedule.lane_axes()[0];
  if (schedule.delay[1] == Schedule::kInTurn || axis >= grid.rank) return 1;
  // Lanes that read both ways can take many steps at once only if they are all in one workgroup.
  const int most = schedule.axis() == 1 ? kMostWorkgroupLanes : kWorkgroupLanes;
  return grid.dynamic || grid.size[axis] > most ? kWorkgroupLanes : power_of_two_from(grid.size[axis]);
}

// Not if every call would have a workgroup read one that runs beside it. runtime/steps.h decides for each.
bool may_take_steps_at_once(const Function& fn) {
  const Schedule& schedule = fn.recurrence.schedule;
  const Grid& grid = fn.signature.grid;
  return schedule.delay[2] == 0 &&
         (schedule.axis() == 0 || grid.dynamic || grid.size[0] <= fn.workgroup.columns);
}

Plan plan_workgroups(const Function& fn, Stages stages) {
  const Target& target = stages.target();
  Plan made{fn};
  stages.tune_cell(made.fn);
  made.cost = analysis::likely_cost(made.fn, {});
  made.fn.workgroup = {workgroup_lanes(fn), 1};
  made.steps_at_once = made.fn.workgroup.columns == 1 ? kLoneSteps : kBlockSteps;
  if (target.cuts_loops) {
    // Only a cell's own loops are watched for a cut, so those of several steps must stay short of it.
    made.turns = analysis::total_turns(made.fn, analysis::find_ranges(made.fn)) + 2;
    made.steps_at_once =
        static_cast<int>(std::clamp<double>(passes::kTurnsBeforeCut / 2 / made.turns, 1, made.steps_at_once));
  }
  if (!may_take_steps_at_once(made.fn)) made.steps_at_once = 1;
  // To a processor, workgroup memory is more of the same memory.
  using passes::Exchange;
  const Exchange exchange =
      target.is_software || !stages.options().widen ? Exchange::History : Exchange::Shared;
  const bool is_alone = made.steps_at_once == 1 || made.fn.workgroup.columns == 1;
  passes::sweep_workgroups(made.fn, is_alone ? Exchange::None : exchange);
  stages.make_tile(made.fn, {});
  made.notes = std::move(stages.notes);
  return made;
}

}  // namespace

Sweep prepare_sweep(Function& fn, const Stages& stages) {
  const Target& target = stages.target();
  const Grid& grid = fn.signature.grid;
  Recurrence& recurrence = fn.recurrence;
  recurrence.history =
      target.dialect().is_gpu ? history_for_steps(recurrence, target) : history_for_strips(recurrence);
  recurrence.history.components = static_cast<int>(recurrence.components.size());
  const Sweep sweep{.schedule = recurrence.schedule,
                    .history = recurrence.history,
                    .format = recurrence.components[0].layout.format,
                    .is_wrapped = grid.dynamic,
                    .is_folded = recurrence.is_folded};

  std::vector<Input>& inputs = fn.signature.inputs;
  // On WebGPU every dispatch would have its own copy of them.
  for (Input& input : inputs) input.may_be_uniforms &= target.dialect().has_textures;
  recurrence.first_input = static_cast<int>(inputs.size());
  inputs.push_back({.kind = Input::Kind::Array,
                    .layout = history_layout(sweep, grid),
                    .texture = history_texture(sweep, grid, target),
                    .dynamic_shape = grid.dynamic});
  const auto whole = [](double min, double max) {
    return Input{.numbers = Input::Numbers::Whole, .min = min, .max = max};
  };
  inputs.insert(inputs.end(), 3, whole(1, fn.largest_size));
  inputs.insert(inputs.end(), 3, whole(0, most_steps(target)));
  for (const char* name : {"history", "width", "height", "depth", "step", "steps", "lag"})
    fn.input_names.emplace_back(name);
  return sweep;
}

Plan plan_sweep(const Function& fn, const Stages& stages) {
  return stages.target().dialect().is_gpu ? plan_workgroups(fn, stages) : plan_strips(fn, stages);
}

}  // namespace lockstep::compile
