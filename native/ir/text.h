#pragma once

#include <string>

namespace lockstep::ir {

/// The fewest digits that read back as `value`: "3", "0.1", "1e-7", "NaN", "-Infinity".
/// Whole numbers below 1e21 have no exponent, as in JavaScript.
std::string number_text(double value);

/// The fewest digits that read back as this float32. If it is finite, the text has a point or an
/// exponent, and so is a GLSL literal: "3.0", "0.1", "1e-7".
std::string float_text(float value);

}  // namespace lockstep::ir
