#include "cpu/job.h"

#include <algorithm>

#include "cpu/library.h"

namespace lockstep::cpu {
namespace {

constexpr int kFrameBytes = compile::kFirstBufferAddress;

/// One for each worker that the pool may have, for as long as any job needs them.
std::shared_ptr<Memory::Extent> frames_in(Memory& memory) {
  static std::weak_ptr<Memory::Extent> latest;
  std::shared_ptr<Memory::Extent> frames = latest.lock();
  if (!frames)
    latest = frames = std::make_shared<Memory::Extent>(memory, int64_t{kFrameBytes} * lockstep_cpu_cores());
  return frames;
}

/// A recurrence whose rows are independent, such as any other kernel under a fold, has no use for one.
bool keeps_history(const compile::Routine& routine) {
  return routine.sweeps_rows &&
         routine.inputs[routine.inputs.size() - ir::kSweepInputs] != compile::InputUse::Unused;
}

}  // namespace

Job::~Job() {
  if (has_started()) lockstep_cpu_forget_job(handle_);
}

runtime::Region Job::hold(const runtime::Buffer& buffer) {
  const Memory::Extent& extent = static_cast<const Block&>(buffer).extent;
  if (std::ranges::count(extents_, extent.address(), &Memory::Extent::address) == 0)
    extents_.push_back(extent);
  return {extent.address(), static_cast<int>(runtime::bytes_of(buffer.type.layout))};
}

void Job::add(Module& module, const runtime::Launch& launch, const runtime::Words& params,
              const runtime::Band& tiles, double cost) {
  const compile::Routine& routine = *launch.routine;
  const auto index = static_cast<int>(std::ranges::find(modules_, &module, &std::shared_ptr<Module>::get) -
                                      modules_.begin());
  if (index == std::ssize(modules_)) modules_.push_back(module.shared_from_this());
  runtime::DeferredLaunch& added = launches_.emplace_back(
      runtime::DeferredLaunch{index, params, launch.grid, routine.tile, tiles, cost, keeps_history(routine)});
  for (size_t i = 0; i < routine.inputs.size(); ++i) {
    if (routine.inputs[i] == compile::InputUse::Buffer) added.reads.push_back(hold(*launch.inputs[i].buffer));
  }
  const int axis = launch.grid.rank - (launch.grid.size[1] * launch.grid.size[2] > 1 ? 2 : 1);
  for (const int output : routine.outputs) {
    const ir::Layout& layout = launch.outputs[output]->type.layout;
    added.writes.emplace_back(hold(*launch.outputs[output])).unit =
        routine.sweeps_rows ? 0 : layout.strides[axis] * runtime::bytes_per_element(layout.format);
  }
}

const Memory::Extent* Job::spare_extent(int64_t bytes) const {
  for (const Memory::Extent& extent : extents_) {
    if (extent.bytes() == bytes && !extent.has_copies()) return &extent;
  }
  return nullptr;
}

void Job::run_here() {
  for (const runtime::DeferredLaunch& launch : std::exchange(launches_, {}))
    modules_[launch.module]->run(launch.params, launch.tiles, launch.cost);
  extents_.clear();
}

void Job::start(Memory& memory, int threads) {
  const auto plan = [&](bool is_shared) { return runtime::plan_tasks(launches_, threads, is_shared); };
  runtime::Words tasks = plan(memory.may_share());
  if (!tasks.empty() && !memory.is_shared() && memory.may_share() && !memory.share()) tasks = plan(false);
  if (tasks.empty()) {
    run_here();
  } else if (memory.is_shared()) {
    frames_ = frames_in(memory);
  }
  runtime::Words modules;
  for (const auto& module : modules_) modules.push_back(module->handle());
  handle_ =
      lockstep_cpu_start_job(tasks.data(), static_cast<int>(tasks.size()), modules.data(),
                             static_cast<int>(modules.size()), frames_ ? frames_->address() : 0, kFrameBytes);
}

void Job::finish() {
  if (!lockstep_cpu_has_job_run(handle_)) run_here();
}

}  // namespace lockstep::cpu
