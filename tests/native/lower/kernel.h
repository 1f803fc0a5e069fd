#pragma once

#include <gmock/gmock.h>

#include <string>
#include <vector>

#include "ir/interpret.h"
#include "lower/lower.h"

namespace lockstep::lower {

using Numbers = std::vector<double>;

/// A kernel with one call's inputs, for running in the reference interpreter.
class Kernel {
 public:
  /// `body` goes into a function whose parameters are the arguments added below, and which has
  /// `x` for `this.thread.x`. It starts on line 2.
  explicit Kernel(std::string body, int width = 1);
  static Kernel from_source(std::string source, int width = 1);

  Kernel& number(const std::string& name, double value);
  Kernel& array(const std::string& name, Numbers elements, std::vector<int> shape = {});
  Kernel& pixels(const std::string& name, Numbers elements, std::vector<int> shape);
  Kernel& input(const std::string& name, ir::Input input, ir::InputValue value = {{0}});
  Kernel& constant(const std::string& name, double value);
  Kernel& helper(std::string source);

  Program program;
  ir::Signature signature;

  /// Lowers it, and checks that the IR is sound.
  ir::Function lowered();

  /// Every component of every output, cell after cell. A fault fails the test.
  Numbers run();

  /// "subject[detail]" of the first fault, or "".
  std::string fault();

  /// The whole message of the error, or "".
  std::string error();

  /// Runs `fn`, which may have been lowered for another call, on this one's inputs and grid.
  std::vector<ir::Outcome> cells(const ir::Function& fn);

 private:
  std::string body_;
  std::string parameters_;
  ir::Environment call_;
};

/// How many instructions of this kind run in `fn`.
int count(const ir::Function& fn, ir::Op op);

std::string repeat(const std::string& text, int times);

inline auto gives(const Numbers& want) { return testing::Pointwise(testing::NanSensitiveDoubleEq(), want); }

}  // namespace lockstep::lower
