#pragma once

#include "cpu/job.h"

namespace lockstep::cpu {

/// Runs routines as WebAssembly modules.
class Backend final : public runtime::Backend, runtime::Mover {
 public:
  /// While it lives, launches may go to at most `threads` others. All that they write must be downloaded, or
  /// let go, before it ends.
  class Threads {
   public:
    Threads(Backend& backend, int threads);
    Threads(const Threads&) = delete;
    Threads& operator=(const Threads&) = delete;
    ~Threads();

   private:
    Backend& backend_;
  };

  /// There is one, as each memory takes gigabytes of address space and an engine allows few.
  static Backend& shared(runtime::Host& host);

  [[nodiscard]] int last_address() const override { return memory_.end(); }
  runtime::BufferRef allocate(const runtime::ArrayType& type, Contents contents) override;
  void upload(runtime::HostValue array, runtime::Buffer& buffer) override;
  runtime::HostRef download(runtime::Buffer& buffer, runtime::HostValue spare) override;
  std::unique_ptr<runtime::Transfer> start_download(runtime::Buffer& buffer) override;
  void will_write(runtime::Buffer& buffer) override;
  runtime::Mover& mover() override { return *this; }
  void run(runtime::Executable& executable, const runtime::Launch& launch) override;

 private:
  explicit Backend(runtime::Host& host);
  std::shared_ptr<runtime::Executable> make_executable(const compile::Routine& routine) override;

  void copy(const runtime::Buffer& source, runtime::Buffer& target, int first, int count) override;
  void scatter(const runtime::Buffer& source, runtime::Buffer& target,
               std::span<const runtime::Move> moves) override;

  /// Runs what has been put off, since this thread needs its results.
  void catch_up();

  /// Gives `buffer` an extent that no job uses.
  void make_writable(runtime::Buffer& buffer, bool keeps_contents);

  Memory memory_;
  runtime::Words params_;  ///< of the launch in hand

  // Of the submission in hand.
  int threads_ = 0;
  double cost_so_far_ = 0;
  std::shared_ptr<Job> job_;
};

}  // namespace lockstep::cpu
