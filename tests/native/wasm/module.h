#pragma once

#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "ir/value.h"

namespace lockstep::wasm {

/// Builds a function, runs its module in Node, and compares what it records with the interpreter.
class Module : public testing::Test {
 protected:
  static constexpr std::array kArguments = {3, 10, -7, 0};

  /// A scalar, or a vector if there are four, that the printer cannot know.
  ir::Value input(ir::Kind kind, const std::vector<double>& lanes);
  ir::Value argument(int index) { return value(b.emit(ir::Op::Invocation, ir::kInt, {}, index)); }
  ir::Value param(ir::Type type, double number);
  ir::Value value(ir::Id id) { return {id}; }

  /// Stores each lane, to be compared.
  void record(ir::Value result);

  /// Stores a value that is unspecified: it must only not trap.
  void discard(ir::Value result);

  /// The recorded words as the engine left them; Floats as their bits.
  std::vector<int32_t> run_in_node();
  void expect_as_interpreted();

  ir::Function fn;
  ir::Builder b{fn};

 private:
  std::vector<uint8_t> memory_ = std::vector<uint8_t>(size_t{1} << 20);
  std::vector<double> params_;
  int next_input_ = 1 << 10;
  std::vector<ir::Id> recorded_;  // for each word
};

}  // namespace lockstep::wasm
