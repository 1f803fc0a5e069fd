#pragma once

#include "ir/builder.h"

namespace lockstep::ir {

/// A value of the function being built, with operators, so that code which writes arithmetic reads as
/// arithmetic. A C++ number beside a Value becomes a constant of its type. `&&` and `||` evaluate both
/// sides. C++ leaves the order of operands open, so name any step whose place in the output matters.
///
/// Value and Operand are each one scalar, which WebAssembly passes in a register. With more fields they
/// would go through memory, and the code that writes arithmetic would be three times the size.
struct Value {
  Id id = kNone;

  [[nodiscard]] Type type() const { return building().type_of(id); }
  [[nodiscard]] std::optional<double> constant() const { return building().constant_of(id); }
};

/// A Value or a C++ number.
class Operand {
 public:
  Operand(Value value);                              // NOLINT(google-explicit-constructor)
  Operand(double number) : number_or_id_(number) {}  // NOLINT(google-explicit-constructor)

  /// Its own kind, or `otherwise` if it is a C++ number.
  [[nodiscard]] Kind kind(Kind otherwise) const;
  [[nodiscard]] Id as(Kind kind) const;

 private:
  [[nodiscard]] Id id() const;

  double number_or_id_;  // an id is the low word of a NaN that no arithmetic gives
};

Value apply(Op op, Value a);
Value apply(Op op, Operand a, Operand b);

/// If both choices are C++ numbers they become `kind`.
Value select(Value condition, Operand then, Operand otherwise, Kind kind = Kind::Float);

inline Value operator+(Operand a, Operand b) { return apply(Op::Add, a, b); }
inline Value operator-(Operand a, Operand b) { return apply(Op::Sub, a, b); }
inline Value operator*(Operand a, Operand b) { return apply(Op::Mul, a, b); }
inline Value operator/(Operand a, Operand b) { return apply(Op::Div, a, b); }
inline Value operator&(Operand a, Operand b) { return apply(Op::BitAnd, a, b); }
inline Value operator|(Operand a, Operand b) { return apply(Op::BitOr, a, b); }
inline Value operator^(Operand a, Operand b) { return apply(Op::BitXor, a, b); }
inline Value operator<<(Operand a, Operand b) { return apply(Op::Shl, a, b); }
inline Value operator>>(Operand a, Operand b) { return apply(Op::Shr, a, b); }
inline Value operator<(Operand a, Operand b) { return apply(Op::Less, a, b); }
inline Value operator>(Operand a, Operand b) { return apply(Op::Less, b, a); }
inline Value operator<=(Operand a, Operand b) { return apply(Op::LessEqual, a, b); }
inline Value operator>=(Operand a, Operand b) { return apply(Op::LessEqual, b, a); }
inline Value operator&&(Value a, Value b) { return apply(Op::And, a, b); }
inline Value operator||(Value a, Value b) { return apply(Op::Or, a, b); }
inline Value operator!(Value a) { return apply(Op::Not, a); }
inline Value operator-(Value a) { return apply(Op::Neg, a); }
inline Value equal(Operand a, Operand b) { return apply(Op::Equal, a, b); }
inline Value min(Operand a, Operand b) { return apply(Op::Min, a, b); }
inline Value max(Operand a, Operand b) { return apply(Op::Max, a, b); }
inline Value abs(Value a) { return apply(Op::Abs, a); }
inline Value floor(Value a) { return apply(Op::Floor, a); }
inline Value trunc(Value a) { return apply(Op::Trunc, a); }
inline Value nearest(Value a) { return apply(Op::Nearest, a); }
inline Value sqrt(Value a) { return apply(Op::Sqrt, a); }
inline Value is_nan(Value a) { return apply(Op::IsNan, a); }
inline Value to_float(Value a) { return apply(Op::ToFloat, a); }
inline Value to_int(Value a) { return apply(Op::ToInt, a); }

}  // namespace lockstep::ir
