#pragma once

#include "webgpu/mover.h"

namespace lockstep::webgpu {

/// Runs routines as compute shaders. Nothing here waits: not for the device to open, for a shader to compile,
/// or for a result. Until the device is open, its target is that of any graphics card.
class Backend final : public runtime::Backend, private runtime::NonBlocking {
 public:
  /// `source` is as library.h says.
  Backend(runtime::HostRef source, runtime::Host& host);

  /// The answer comes later, and until then loops are watched.
  void probe_loops() override;
  runtime::BufferRef allocate(const runtime::ArrayType& type, Contents contents) override;
  void upload(runtime::HostValue array, runtime::Buffer& buffer) override;
  runtime::HostRef download(runtime::Buffer& buffer, runtime::HostValue spare) override;
  std::unique_ptr<runtime::Transfer> start_download(runtime::Buffer& buffer) override;
  void run(runtime::Executable& executable, const runtime::Launch& launch) override;
  runtime::Mover& mover() override { return mover_; }
  NonBlocking* non_blocking() override { return this; }

  /// Draws a graphical kernel's result on the canvas of `context`, which has its size.
  void present(runtime::Buffer& picture, runtime::HostValue context);

 private:
  std::unique_ptr<runtime::Receipt> receipt(bool is_needed) override;
  void throw_unseen_failure() override;
  runtime::Mover& checked_mover() override { return checked_mover_; }
  void scatter(const runtime::Buffer& source, runtime::Buffer& target, int count, int offset,
               std::span<const runtime::IndexList> lists) override {
    checked_mover_.scatter_by(source, target, count, offset, lists);
  }

  void accumulate(const runtime::List& values, const runtime::List& places, int count,
                  runtime::Buffer& target, ir::Element element, runtime::Combine combine) override {
    checked_mover_.accumulate(values, places, count, target, element, combine);
  }

  void enter() override;
  void leave() override { queue_.end(); }
  std::shared_ptr<runtime::Executable> make_executable(const compile::Routine& routine) override;

  void revise(const ir::Target& target);

  Queue queue_;
  Mover mover_;
  Mover checked_mover_;
  std::optional<Shader> presenter_;

  BatchRef probe_;  ///< that has asked about loops, on this device
  runtime::HostRef probe_answer_;

  uint32_t unreceipted_tag_ = UINT32_MAX;  ///< the greatest that no receipt of this Visit answers for

  // Kept from run to run, so that a run allocates neither.
  runtime::Words words_;
  std::vector<Block*> blocks_;
};

}  // namespace lockstep::webgpu
