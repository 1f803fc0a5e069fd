#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "compile/compile.h"
#include "runtime/array_type.h"
#include "runtime/bands.h"
#include "runtime/host.h"
#include "runtime/non_blocking.h"

namespace lockstep::runtime {

/// Memory on a backend, which must outlive it: a texture, a GPUBuffer, or a block of the CPU's memory.
class Buffer {
 public:
  explicit Buffer(const ArrayType& type) : type(type) {}
  Buffer(const Buffer&) = delete;
  Buffer& operator=(const Buffer&) = delete;
  virtual ~Buffer() = default;

  /// The texture's name, or the block's byte address.
  [[nodiscard]] virtual int address() const = 0;

  /// Why it no longer holds what was written to it, in words that follow "The texture's data". Null if it
  /// does.
  [[nodiscard]] virtual const char* loss() const { return nullptr; }

  /// Exchanges contents with a buffer of as many elements, if that is quicker than a copy. Gives whether it
  /// did.
  virtual bool trade_with(Buffer& /*other*/) { return false; }

  const ArrayType type;
};

using BufferRef = std::shared_ptr<Buffer>;

/// A routine on a backend: a linked program, a compute pipeline, or a WebAssembly module. It may still be
/// compiling.
class Executable {
 public:
  explicit Executable(std::string code) : code(std::move(code)) {}
  Executable(const Executable&) = delete;
  Executable& operator=(const Executable&) = delete;
  virtual ~Executable() = default;

  /// Gives the host a promise that settles once `wait` would not block. False if it can give none.
  virtual bool promise_ready() { return false; }

  /// Throws if the machine refuses the code. Running waits too.
  virtual void wait() {}

  const std::string code;
};

/// A download that is under way. The host has a promise that settles once `take` would not block.
class Transfer {
 public:
  Transfer() = default;
  Transfer(const Transfer&) = delete;
  Transfer& operator=(const Transfer&) = delete;
  virtual ~Transfer() = default;

  /// Gives what `Backend::download` would have when the transfer began. It needs no Visit. Call it once.
  virtual HostRef take() = 0;
};

/// Four-byte values, in whole vectors. A float is there as its bits.
using Words = std::vector<int32_t>;

/// An array as a routine reads it: from `buffer`, or as uniform `words`.
struct Binding {
  Buffer* buffer = nullptr;
  const Words* words = nullptr;
  bool holds_integers = false;  ///< of `words`
};

/// Some of what a routine can compute.
struct Part {
  Band tiles;  ///< on WebGL, texels

  // A recurrence on a GPU is launched in many parts.
  int steps = 1;
  bool continues = false;          ///< the run before it, whose faults and its own are one call's
  bool starts_submission = false;  ///< which a watchdog times afresh
};

/// One run of one routine. A backend has queued or copied all that it needs by the time that `run` returns.
struct Launch {
  const compile::Routine* routine = nullptr;
  ir::Grid grid;
  Words floats;
  Words ints;
  std::vector<Binding> inputs;   ///< for every input; `routine.inputs` says which are read, and how
  std::vector<Buffer*> outputs;  ///< of the whole form; `routine.outputs` says which are written
  std::optional<Part> only;
  bool to_host = false;  ///< as in Request
  double cell_cost = 0;  ///< estimated operations, by which a backend cuts the grid into bands
};

/// Where kernels run. Work is done in the order in which it is asked for, though perhaps later. Members throw
/// a DeviceError when the machine cannot do as asked.
class Backend {
 public:
  struct Traits {
    ir::Target target;          ///< `cuts_loops` is assumed until `probe_loops` has shown otherwise
    std::string renderer = {};  ///< the machine's name, for messages
    int revision = 0;           ///< counts the changes of `target` that call for new code
  };

  enum class Contents : uint8_t { Any, Zeros };

  explicit Backend(Host& host) : host(host) {}
  Backend(const Backend&) = delete;
  Backend& operator=(const Backend&) = delete;
  virtual ~Backend() = default;

  [[nodiscard]] const Traits& traits() const { return traits_; }
  [[nodiscard]] const ir::Target& target() const { return traits_.target; }

  /// Settles `target.cuts_loops`. It may cost a draw, so it waits until a kernel depends on the answer.
  virtual void probe_loops() {}

  /// Throws if any work so far was refused. It may wait for the driver. A call that will wait anyway starts
  /// with it, so that a refusal of its own work is noticed, and spoils no earlier result.
  virtual void check_work() {}

  virtual BufferRef allocate(const ArrayType& type, Contents contents) = 0;

  /// From an argument, or from cells that are laid out as the buffer is but for padding at their end.
  virtual void upload(HostValue array, Buffer& buffer) = 0;

  /// Waits, and gives the whole padded buffer as cells: new ones, or perhaps `spare` if those fit. A backend
  /// that cannot wait throws a CallError.
  virtual HostRef download(Buffer& buffer, HostValue spare) = 0;

  /// The same without waiting. Null if the backend can only wait.
  virtual std::unique_ptr<Transfer> start_download(Buffer& /*buffer*/) { return nullptr; }

  /// Routines with the same code share one executable, for as long as any of them holds it.
  std::shared_ptr<Executable> load(const compile::Routine& routine);
  virtual void run(Executable& executable, const Launch& launch) = 0;

  /// Comes before a run that writes to a buffer which others may have read, and which keeps its contents.
  virtual void will_write(Buffer& /*buffer*/) {}

  virtual Mover& mover() = 0;

  /// Null if it can wait.
  virtual NonBlocking* non_blocking() { return nullptr; }

  /// The value of Param::Source::LastAddress.
  [[nodiscard]] virtual int last_address() const { return 0; }

  Host& host;

 protected:
  Traits traits_;

 private:
  friend class Visit;

  /// Around the outermost Visit. `focus` comes before each step within one, since letting go of another
  /// backend's buffer may have made that backend's context the current one.
  virtual void enter() {}
  virtual void focus() {}
  virtual void leave() {}
  virtual std::shared_ptr<Executable> make_executable(const compile::Routine& routine) = 0;

  struct Loaded {
    size_t hash = 0;  ///< of the code, since routines start alike and so are slow to compare
    std::weak_ptr<Executable> executable;
  };

  std::vector<Loaded> executables_;
  int visits_ = 0;
};

/// Surrounds all use of a backend, except for letting go of a buffer or an executable. Entering a shared
/// WebGL context is slow, so one visit lasts for as many steps as stay on that backend.
class Visit {
 public:
  Visit() = default;

  /// It delegates, so that the destructor runs even if entering throws half way.
  explicit Visit(Backend& backend) : Visit() { go_to(backend); }
  Visit(const Visit&) = delete;
  Visit& operator=(const Visit&) = delete;
  ~Visit() { end(); }

  void go_to(Backend& backend);
  void end();

  [[nodiscard]] Backend* backend() const { return backend_; }

 private:
  Backend* backend_ = nullptr;
};

}  // namespace lockstep::runtime
