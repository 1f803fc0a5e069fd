#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "wasm/opcode.h"

namespace lockstep::wasm {

enum class ValueType : uint8_t { I32 = 0x7f, F32 = 0x7d, F64 = 0x7c, V128 = 0x7b };

/// An index into a list of ValueTypes. `assemble` lets variables whose lives do not overlap share a local.
using Variable = int;

using Words = std::array<int32_t, 4>;

inline constexpr int kWordBytes = 4;

/// The first variables are the arguments of `run`, each an I32: the four of Op::Invocation, and the frame.
inline constexpr int kArguments = 5;
inline constexpr Variable kFrame = 4;

/// A function of JavaScript's `Math`, on doubles. `Opcode::Call` takes its place in the list of them.
struct Import {
  std::string_view name;
  int arguments = 1;
};

/// A run of instructions.
class Code {
 public:
  void op(Opcode opcode);
  void op(Opcode opcode, int immediate);   ///< with a lane or a branch depth
  void access(Opcode opcode, int offset);  ///< a load or a store
  void access(Opcode opcode, int offset, int lane);
  void shuffle(const Words& lanes);  ///< lanes 4 to 7 are those of the second vector

  void i32(int32_t value);
  void f32(float value);
  void f64(double value);
  void v128(const Words& words);

  void get(Variable variable);
  void set(Variable variable);

  void begin_if();
  void begin_loop();
  void break_if();  ///< directly in a loop
  void end_loop();  ///< and repeat it

  void append(const Code& code);

  /// The module whose one function, `run`, has this code. A variable that outlives a turn of a loop
  /// must be set before that loop.
  [[nodiscard]] std::string assemble(const std::vector<ValueType>& variables,
                                     const std::vector<Import>& imports) const;

 private:
  // An item is a byte, or one of these marks.
  static constexpr int kLoopBegins = 256;
  static constexpr int kLoopEnds = 257;
  static constexpr int kFirstVariable = 258;

  void bytes(const std::string& bytes);
  [[nodiscard]] std::vector<size_t> ends_of_lives(size_t variables) const;

  std::vector<int> items_;
};

}  // namespace lockstep::wasm
