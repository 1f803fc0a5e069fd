#pragma once

#include <functional>
#include <memory>
#include <ostream>
#include <string>

#include "ir/interpret.h"
#include "ir/target.h"
#include "ir/value.h"

namespace lockstep::math {

/// A target, and which way its division, sqrt, exp2 and log2 stray. GLSL ES allows each a few ulp.
struct Machine {
  std::string name;
  ir::Target target;
  int error = 0;  ///< -1, 0 or 1

  friend std::ostream& operator<<(std::ostream& out, const Machine& machine) { return out << machine.name; }
};

std::vector<Machine> machines();

/// What the signature says of a formula's arguments.
ir::Input wholes(double min, double max);

/// A function of two scalar arguments, for a pass to rewrite and the interpreter to run.
class Formula {
 public:
  using Body = std::function<ir::Value(ir::Value, ir::Value)>;

  Formula(ir::Type type, const Body& body, const ir::Input& first = {}, const ir::Input& second = {});

  /// Writes out its Math as the compiler would for `machine`.
  Formula& expand(const Machine& machine);
  Formula& emulate_bits();

  ir::Outcome cell(double x, double y = 0);
  double operator()(double x, double y = 0) { return cell(x, y).values[0]; }

  [[nodiscard]] ir::Function& function() { return fn_; }
  [[nodiscard]] int operations() const;

 private:
  ir::Function fn_;
  std::unique_ptr<ir::Interpreter> interpreter_;
};

/// One operation on Floats.
Formula formula_of(ir::Op op, int operands);

}  // namespace lockstep::math
