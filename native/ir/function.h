#pragma once

#include <array>
#include <deque>
#include <string>
#include <vector>

#include "base/errors.h"
#include "ir/op.h"
#include "ir/recurrence.h"
#include "ir/requirement.h"
#include "ir/signature.h"

namespace lockstep::ir {

/// Names an instruction, and the value it gives. Analyses are side tables indexed by it.
using Id = int;
using Ids = std::vector<Id>;
inline constexpr Id kNone = -1;

/// A value is visible in the rest of its block, and in blocks nested there.
struct Block {
  Ids insts;
  Ids yields;
};

struct Inst {
  Op op = Op::Const;
  Type type = kVoid;
  Ids args = {};
  int imm = 0;
  double value = 0;
  Span span = {};

  std::array<Block, 2> blocks = {};
  Ids carried = {};
  Ids results = {};
  Id owner = kNone;  ///< of a Carried or a Result
};

struct Local {
  Kind kind = Kind::Number;
  int length = 1;
  uint8_t lanes = 1;
  bool is_shared = false;  ///< by a workgroup
};

struct Output {
  std::string name;       ///< a kernel map's key; empty for the kernel's own result, which comes first
  int components = 1;     ///< 1, or 2 to 4 for a returned vector; 4 for a colour
  bool is_dense = false;  ///< its rows have no padding
};

/// A reason for which a call can fail at run time.
struct FaultSite {
  enum class Cause : uint8_t {
    OutOfBounds,   ///< the detail is the index
    LostBits,      ///< a whole number outgrew WebGL1's 24 bits; the detail is that number
    LoopCut,       ///< the driver ended a loop early
    ArrayTooLong,  ///< a local array outgrew lower::kResizableCapacity; the detail is the length wanted
    EmptyReduce,   ///< `reduce` had no elements and no value to start from; the subject is the array
    BadLength,     ///< a new array's length is negative or not whole; the detail is that length
    LostDigits,    ///< under `checkPrecision`; the detail is the number
    Refused,       ///< by one of our own kernels, whose caller has the words for it
    NotReached,    ///< a read of `this.cells` is of the cell itself, or of a later one
  };

  Cause cause = Cause::OutOfBounds;
  Span span = {};
  std::string subject = {};  ///< the array or operator, as the user wrote it
};

/// A user's GLSL function.
struct NativeFunction {
  struct Slot {
    Kind kind = Kind::Float;  ///< Float, Int or Bool, as GLSL declares it. In the IR each is a number
    int components = 1;
  };

  std::string name;
  std::vector<Slot> parameters;
  Slot result;
};

/// The cells that one run of a function computes.
struct Tile {
  int width = 1;  ///< along x: 1, or a multiple of 4
  int rows = 1;   ///< along y
};

/// The tiles that WebGPU runs together, and that can share memory.
struct Workgroup {
  int columns = 1;
  int rows = 1;
};

/// What a function declares besides its code. Passes carry it over.
struct Interface {
  Signature signature;
  Tile tile;
  Workgroup workgroup;
  std::vector<std::string> input_names;  ///< for messages and dumps; never printed into code
  std::vector<bool> touches_input;       ///< whether the source indexes it or takes its length
  std::vector<Requirement> requirements;
  std::vector<Output> outputs;
  bool yields_status = false;  ///< a fault's site and detail follow the outputs, as two more yields
  std::vector<Param> params;
  std::vector<Local> locals;
  std::vector<FaultSite> faults;
  std::vector<Problem> warnings;      ///< about source that runs, but may not mean what its author meant
  std::vector<FaultSite> cell_reads;  ///< each read of `this.cells`, as the user wrote it
  Recurrence recurrence;
  int largest_size = kMaxElements;  ///< of a dynamic grid along any axis; the `requirements` see to it
  std::vector<NativeFunction> natives;
  std::string native_source;  ///< the user's GLSL that `natives` need, injected code first

  /// What one pass may make, dead code included. Lowering has a limit of its own, but one operation of the
  /// source can become hundreds. Tests lower it.
  int most_instructions = 1'000'000;

  /// A pass made more than that. The code is then a stub, which every later pass can take.
  bool is_too_large = false;
};

/// One kernel, with every call inlined. The body yields each component of each output.
struct Function : Interface {
  std::deque<Inst> insts;  // a deque, so that references outlive growth
  Block body;

  Inst& operator[](Id id) { return insts[id]; }
  const Inst& operator[](Id id) const { return insts[id]; }
  [[nodiscard]] int size() const { return static_cast<int>(insts.size()); }
};

/// Calls `visit(id)` on each instruction of `block` and of the blocks within it, in order.
template <typename Visit>
void walk(const Function& fn, const Block& block, const Visit& visit) {
  for (const Id id : block.insts) {
    visit(id);
    for (const Block& inner : fn[id].blocks) walk(fn, inner, visit);
  }
}

}  // namespace lockstep::ir
