#pragma once

#include <deque>
#include <span>

#include "runtime/backend.h"
#include "webgpu/batch.h"

namespace lockstep::webgpu {

/// A pipeline, which the device compiles when a batch first needs it.
class Shader {
 public:
  Shader(runtime::Host& host, const std::string& code, bool draws = false)
      : value(host, lockstep_webgpu_new_shader(code.c_str(), draws)) {}

  const runtime::HostRef value;

  /// The first batch that used it, or a later one if that failed.
  BatchRef trial;
};

/// One run of a shader over a rectangle of tiles, as `compile::Routine` lays down for WGSL.
struct Dispatch {
  Shader& shader;
  std::span<const int32_t> words;  ///< the uniforms after the first vector
  std::span<Block* const> blocks;
  bool reports_faults = false;          ///< so that the status follows the blocks
  runtime::Part part = {{0, 0, 1, 1}};  ///< it starts on a workgroup
  ir::Workgroup workgroup;
  double tile_cost = 1;
};

/// Gathers the work of each Visit into a batch, and keeps the batches until they are judged.
class Queue {
 public:
  Queue(runtime::HostRef source, runtime::Host& host) : host(host), source_(std::move(source)) {}

  /// Around a Visit. The first gives whether the device is another than before, or has just opened.
  bool begin();
  void end();

  /// Null until the device is open.
  [[nodiscard]] const std::optional<Facts>& facts() const { return facts_; }
  [[nodiscard]] std::string renderer() const;

  /// Throws a DeviceError if it is lost, and there will be no other.
  void require_device() const;

  /// The open batch, which this starts if need be.
  const BatchRef& batch();

  /// Notes that the open batch reads what `origin` wrote.
  void depend_on(const Origin& origin);

  /// Judges the batches that are done.
  void catch_up();

  /// The open batch, for which the host now has a promise.
  const BatchRef& watch();

  /// Whether the open batch has done what may well fail, cannot be sent at once, or is far ahead of the
  /// device.
  [[nodiscard]] bool is_in_doubt() const;
  void doubt() { is_in_doubt_ = true; }
  std::optional<Problem> take_unseen_failure();

  /// A block with any contents. Throws a DeviceError if it is beyond the device's limit.
  Pool::Lease lease(int64_t bytes, Usage usage = Usage::Storage);

  /// The same for a write from the host, which comes before every command of its batch. So it is a block
  /// that none of those has used.
  Pool::Lease lease_for_write(int64_t bytes, Usage usage = Usage::Storage);
  Pool::Lease lease_with(const void* data, size_t bytes, Usage usage = Usage::Storage);
  [[nodiscard]] bool is_in_use(const Block& block) const {
    return open_ && block.last_batch == open_->number;
  }

  // Commands.

  runtime::HostValue use(Block& block);
  void compile(Shader& shader);
  void dispatch(const Dispatch& dispatch);
  void draw(Shader& shader, std::span<const int32_t> words, Block& block, runtime::HostValue context);

  /// Cells that have the first `bytes` of `block` once the open batch is done.
  runtime::HostRef read(Block& block, ir::Format format, int64_t bytes);

  /// The status of the open batch, if anything in it can report a fault.
  [[nodiscard]] Block* status() const { return status_.get(); }

  /// The tag that the next run to report faults will have.
  [[nodiscard]] uint32_t next_tag() const { return next_tag_; }

  runtime::Host& host;

 private:
  Pool::Lease lease(int64_t bytes, Usage usage, int unused_by);
  void demand(const Demands& demands);
  Bindings bind(std::array<int, 2> first_tile, std::span<const int32_t> words);

  runtime::HostRef source_;
  LinkRef link_;
  std::optional<Facts> facts_;
  Pool pool_;  // before all that holds a lease
  std::deque<BatchRef> unjudged_;
  std::optional<Problem> unseen_failure_;
  int batches_ = 0;

  // Of the open batch.
  BatchRef open_;
  bool is_in_doubt_ = false;
  Pool::Lease status_;
  uint32_t next_tag_ = 0;
  runtime::Words uniforms_;
  std::vector<runtime::HostValue> bound_;
};

}  // namespace lockstep::webgpu
