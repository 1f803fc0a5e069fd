#include "cpu/backend.h"

#include <algorithm>
#include <utility>

#include "cpu/library.h"

namespace lockstep::cpu {
namespace {

/// A cell with a loop of unknown length is estimated at more than this.
constexpr double kLeastCostWorthTiming = 64;

/// A shorter launch is run sooner than it is written down for another thread, however many there are.
constexpr double kLeastCostWorthDeferring = 3e4;

/// Less may be the clock's own step, or a first run's slow code.
constexpr double kLeastTellingMilliseconds = 4;

/// Where a buffer at `address` starts and ends, in its own elements.
std::pair<int, int> span_of(const ir::Layout& layout, int address) {
  const int start = address / runtime::bytes_per_element(layout.format);
  return {start, start + static_cast<int>(ir::padded_length(layout))};
}

runtime::HostRef read(runtime::Host& host, const ir::Layout& layout, int address, runtime::HostValue spare) {
  const auto [start, end] = span_of(layout, address);
  return {host, lockstep_cpu_read(layout.format, start, end, spare)};
}

class JobTransfer final : public runtime::Transfer {
 public:
  JobTransfer(runtime::Host& host, std::shared_ptr<Job> job, const Block& block)
      : host_(host), job_(std::move(job)), layout_(block.type.layout), extent_(block.extent) {}

  runtime::HostRef take() override {
    job_->finish();
    return read(host_, layout_, extent_.address(), runtime::kNoHostValue);
  }

 private:
  runtime::Host& host_;
  std::shared_ptr<Job> job_;
  ir::Layout layout_;
  Memory::Extent extent_;
};

}  // namespace

Backend::Threads::Threads(Backend& backend, int threads) : backend_(backend) {
  backend.threads_ = threads;
  backend.cost_so_far_ = 0;
}

Backend::Threads::~Threads() {
  backend_.threads_ = 0;
  backend_.job_ = nullptr;
}

Backend& Backend::shared(runtime::Host& host) {
  static Backend backend(host);
  return backend;
}

Backend::Backend(runtime::Host& host) : runtime::Backend(host) {
  traits_ = {.target = {.is_software = true}, .renderer = "WebAssembly"};
}

runtime::BufferRef Backend::allocate(const runtime::ArrayType& type, Contents contents) {
  const int64_t bytes = runtime::bytes_of(type.layout);
  const Memory::Extent* const spare = job_ && contents == Contents::Any ? job_->spare_extent(bytes) : nullptr;
  auto block = std::make_shared<Block>(type, spare != nullptr ? *spare : Memory::Extent(memory_, bytes));
  if (contents == Contents::Zeros) lockstep_cpu_zero(block->address(), block->extent.bytes());
  return block;
}

void Backend::make_writable(runtime::Buffer& buffer, bool keeps_contents) {
  Memory::Extent& extent = static_cast<Block&>(buffer).extent;
  if (!extent.has_copies()) return;
  const Memory::Extent fresh(memory_, runtime::bytes_of(buffer.type.layout));
  if (keeps_contents) lockstep_cpu_copy(extent.address(), fresh.address(), fresh.bytes() / 4);
  extent = fresh;
}

void Backend::catch_up() {
  if (job_ && !job_->has_started()) job_->run_here();
}

void Backend::upload(runtime::HostValue array, runtime::Buffer& buffer) {
  make_writable(buffer, false);
  const ir::Layout& layout = buffer.type.layout;
  const auto [start, end] = span_of(layout, buffer.address());
  lockstep_cpu_write(array, layout.format, start, end, ir::pitch_of(layout));
}

runtime::HostRef Backend::download(runtime::Buffer& buffer, runtime::HostValue spare) {
  catch_up();
  return read(host, buffer.type.layout, buffer.address(), spare);
}

// A call that ran here also waits for the jobs before it, so that calls settle in their order.
std::unique_ptr<runtime::Transfer> Backend::start_download(runtime::Buffer& buffer) {
  if (threads_ > 0 && !job_ && lockstep_cpu_has_jobs()) job_ = std::make_shared<Job>();
  if (!job_) return nullptr;
  if (!job_->has_started()) job_->start(memory_, threads_);
  return std::make_unique<JobTransfer>(host, job_, static_cast<Block&>(buffer));
}

void Backend::will_write(runtime::Buffer& buffer) {
  catch_up();
  make_writable(buffer, true);
}

void Backend::copy(const runtime::Buffer& source, runtime::Buffer& target, int first, int count) {
  will_write(target);
  const int size = runtime::bytes_per_element(target.type.layout.format);
  lockstep_cpu_copy(source.address(), target.address() + size * first, count * (size / 4));
}

void Backend::scatter(const runtime::Buffer& source, runtime::Buffer& target,
                      std::span<const runtime::Move> moves) {
  will_write(target);
  const ir::Layout& layout = target.type.layout;
  lockstep_cpu_scatter(layout.format, span_of(layout, source.address()).first,
                       span_of(layout, target.address()).first, moves.data(), static_cast<int>(moves.size()));
}

std::shared_ptr<runtime::Executable> Backend::make_executable(const compile::Routine& routine) {
  return std::make_shared<Module>(routine.code, memory_);
}

void Backend::run(runtime::Executable& executable, const runtime::Launch& launch) {
  auto& module = static_cast<Module&>(executable);
  const compile::Routine& routine = *launch.routine;
  params_.resize(routine.float_words() + routine.ints.size());
  const auto ints = std::copy_n(launch.floats.begin(), routine.float_words(), params_.begin());
  std::copy_n(launch.ints.begin(), routine.ints.size(), ints);

  const auto [columns, rows] = compile::tile_counts(routine, launch.grid);
  const runtime::Band tiles{0, 0, columns, rows};
  const auto& [width, height, depth] = launch.grid.size;
  const double estimate = std::max(launch.cell_cost, 1.0) * width * height * depth;
  const double cost = estimate * module.slowness;
  if (threads_ == 0) return module.run(params_, tiles, estimate);

  if (cost >= kLeastCostWorthDeferring) cost_so_far_ += cost;
  if (cost_so_far_ >= runtime::least_work_for_threads(memory_.may_share())) {
    if (!job_) job_ = std::make_shared<Job>();
    return job_->add(module, launch, params_, tiles, cost);
  }
  if (launch.cell_cost < kLeastCostWorthTiming) return module.run(params_, tiles, cost);
  const double start = lockstep_cpu_now();
  module.run(params_, tiles, cost);
  const double milliseconds = lockstep_cpu_now() - start;
  if (milliseconds > kLeastTellingMilliseconds)
    module.slowness = milliseconds * runtime::kOperationsPerMillisecond / estimate;
}

}  // namespace lockstep::cpu
