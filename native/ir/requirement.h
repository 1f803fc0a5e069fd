#pragma once

#include <vector>

#include "ir/evaluate.h"
#include "ir/signature.h"

namespace lockstep::ir {

/// Something that lowering took from the sizes or kinds of the call in hand, though the signature lets them
/// vary: "a row of this matrix has 3 elements". The code is right only for calls of which it holds too.
struct Requirement {
  /// A Const, a Param, or an elementwise operation on Numbers and Bools. Operands are earlier terms.
  struct Term {
    Op op = Op::Const;
    Kind kind = Kind::Number;  ///< of the operands
    std::array<int, 3> operands = {};
    double value = 0;
    Param param = {};
  };

  std::vector<Term> terms;
  double value = 0;  ///< that the last term must have

  /// The value of the last term, where `value_of(param)` gives that of a Param.
  template <typename ValueOf>
  [[nodiscard]] double evaluate(const ValueOf& value_of) const {
    std::vector<double> values(terms.size());
    for (size_t i = 0; i < terms.size(); ++i) {
      const auto& [op, kind, operands, constant, param] = terms[i];
      if (op == Op::Const || op == Op::Param) {
        values[i] = op == Op::Const ? constant : value_of(param);
      } else {
        values[i] = ir::evaluate(op, kind, values[operands[0]], values[operands[1]], values[operands[2]]);
      }
    }
    return values.back();
  }
};

}  // namespace lockstep::ir
