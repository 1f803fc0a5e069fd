#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <vector>

#include "ir/function.h"

namespace lockstep::ir {

/// A number or a boolean (no shape, one element), or a dense row-major array.
struct InputValue {
  std::vector<double> elements;
  std::vector<int> shape = {};  ///< outermost axis first
};

/// What a function is run on.
struct Environment {
  std::vector<InputValue> inputs;                         ///< one for each of the signature's
  std::optional<std::array<int, 3>> grid = std::nullopt;  ///< if not the signature's
  std::array<int, 2> seed = {};
  int64_t max_turns = 100'000'000;  ///< of all of a cell's loops together

  /// For code that is lowered for the CPU: its memory, and the value of each of `fn.params`. For WebGPU,
  /// the memory is the buffer of the one output.
  std::vector<uint8_t> memory = {};
  std::vector<double> params = {};
};

/// What one run gives.
struct Outcome {
  struct Fault {
    int site = 0;  ///< in `fn.faults`
    double detail = 0;
  };

  std::vector<double> values;                 ///< each lane of each of the body's yields; an Int is signed
  std::optional<Fault> fault = std::nullopt;  ///< the first
};

/// The reference for what the IR means, at any stage: plain and slow, for tests and fuzzers.
/// It throws std::runtime_error at what has no meaning here (a texture, GLSL), at an access that op.h
/// forbids, and after `max_turns`. A recurrence's cells are those of the earlier runs.
class Interpreter {
 public:
  Interpreter(const Function& fn, Environment environment);

  /// Runs the function with these as its Thread coordinates, or as its Invocation arguments.
  Outcome run(int x, int y = 0, int z = 0, int w = 0);

  /// May be changed between runs.
  Environment& environment() { return environment_; }

 private:
  using Lanes = std::array<double, kLanes>;  // a scalar fills them all

  /// Each gives the Loop or Scope that is being left, or kNone.
  Id run_block(const Block& block);
  Id run_control(Id id);
  Id run_loop(Id id);

  void assign(const Ids& targets, const Ids& sources, size_t first_source = 0);
  void store(const Inst& inst);
  Lanes value(Id id) const;
  double compute(const Inst& inst, int lane);
  double param(const Inst& inst) const;
  double element(const Inst& inst, int lane) const;
  double buffer_element(const Inst& inst, int lane) const;
  double earlier_cell(const Inst& inst) const;
  double& local(const Inst& inst, int lane);
  uint8_t* word(const Inst& inst, int lane);

  const Function& fn_;
  Environment environment_;
  std::array<int, 4> position_ = {};
  std::vector<Lanes> values_;
  std::vector<std::vector<Lanes>> locals_;
  std::map<std::array<int, 3>, std::vector<double>> cells_;
  bool has_strayed_ = false;
  Ids loops_;
  int64_t turns_ = 0;
  Outcome outcome_;
};

}  // namespace lockstep::ir
