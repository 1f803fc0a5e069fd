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

namespace lockstep::runtime {

/// An array on a backend, which must outlive it: a texture, or a block of the CPU's memory.
class Buffer {
 public:
  explicit Buffer(const ArrayType& type) : type(type) {}
  Buffer(const Buffer&) = delete;
  Buffer& operator=(const Buffer&) = delete;
  virtual ~Buffer() = default;

  /// The texture's name, or the block's byte address.
  [[nodiscard]] virtual int address() const = 0;

  /// Why it no longer holds what was written to it.
  enum class Loss : uint8_t {
    None,
    Context,  ///< its contents went with a lost context
    Refusal,  ///< the driver refused the work that wrote it, or work that cannot be told from that
  };

  [[nodiscard]] virtual Loss loss() const { return Loss::None; }
  [[nodiscard]] bool is_lost() const { return loss() != Loss::None; }

  const ArrayType type;
};

using BufferRef = std::shared_ptr<Buffer>;

/// Throws a Diagnostic if `buffer` is lost.
void require_contents(const Buffer& buffer);

/// A pass that is ready to run: a linked program, or a WebAssembly module.
class Executable {
 public:
  explicit Executable(std::string code) : code(std::move(code)) {}
  Executable(const Executable&) = delete;
  Executable& operator=(const Executable&) = delete;
  virtual ~Executable() = default;

  const std::string code;
};

/// Four-byte values, in whole vectors. A float is there as its bits.
using Words = std::vector<int32_t>;

/// An array as a pass reads it: from `buffer`, or as uniform `words`.
struct Binding {
  BufferRef buffer;
  Words words;
  bool holds_integers = false;  ///< of `words`
};

/// One run of one pass.
struct Launch {
  const compile::Pass& pass;
  const ir::Grid& grid;
  Words floats;
  Words ints;
  std::span<const Binding> inputs;     ///< for every input; `pass.inputs` says which are read, and how
  std::span<const BufferRef> outputs;  ///< of the whole form; `pass.outputs` says which are written
  std::optional<Band> only;            ///< the tiles that are wanted. A backend may compute others too
  bool to_host = false;                ///< as in Request
  double cell_cost = 0;                ///< estimated operations, by which a backend cuts the grid into bands
};

/// Where kernels run. Members throw a Diagnostic when the machine cannot do as asked.
class Backend {
 public:
  /// Surrounds all use of a backend, except for letting go of a buffer or an executable.
  class Scope {
   public:
    /// It delegates, so that the destructor runs even if `enter` throws half way.
    explicit Scope(Backend& backend) : Scope(&backend) { backend.enter(); }
    Scope(const Scope&) = delete;
    Scope& operator=(const Scope&) = delete;
    ~Scope() { backend_.leave(); }

   private:
    explicit Scope(Backend* backend) : backend_(*backend) {}

    Backend& backend_;
  };

  struct Traits {
    ir::Target target;          ///< `cuts_loops` is assumed until `probe_loops` has shown otherwise
    bool draws_floats = true;   ///< if not, floats must travel as Format::FloatBytes
    std::string renderer = {};  ///< the machine's name, for messages
  };

  enum class Contents : uint8_t { Any, Zeros };
  enum class Wait : uint8_t { Block, Promise };

  Backend() = default;
  Backend(const Backend&) = delete;
  Backend& operator=(const Backend&) = delete;
  virtual ~Backend() = default;

  [[nodiscard]] virtual const Traits& traits() const = 0;

  /// Settles `target.cuts_loops`. It may cost a draw, so it waits until a kernel depends on the answer.
  virtual void probe_loops() {}

  /// Throws if any work so far was refused. It may wait for the driver. A call that will wait anyway starts
  /// with it, so that a refusal of its own work is noticed, and spoils no earlier result.
  virtual void check_work() {}

  virtual BufferRef allocate(const ArrayType& type, Contents contents) = 0;
  virtual void upload(HostValue array, Buffer& buffer) = 0;

  /// Gives a new typed array of the whole padded buffer; or, if allowed, a promise of one.
  virtual HostValue download(Buffer& buffer, Wait wait) = 0;

  /// Passes with the same code share one executable, for as long as any of them holds it.
  std::shared_ptr<Executable> load(const compile::Pass& pass);
  virtual void run(Executable& executable, const Launch& launch) = 0;

  /// The value of Param::Source::LastAddress.
  [[nodiscard]] virtual int last_address() const { return 0; }

 private:
  virtual void enter() {}
  virtual void leave() {}
  virtual std::shared_ptr<Executable> make_executable(const compile::Pass& pass) = 0;

  struct Loaded {
    size_t hash = 0;  ///< of the code, since passes start alike and so are slow to compare
    std::weak_ptr<Executable> executable;
  };

  std::vector<Loaded> executables_;
};

}  // namespace lockstep::runtime
