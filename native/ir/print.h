#pragma once

#include <string>

#include "ir/function.h"

namespace lockstep::ir {

/// A listing for people and for golden tests, an instruction a line. Values are numbered in order of
/// appearance and leaves are written in place, so equal code gives equal text whatever its ids are.
std::string print(const Function& fn);

/// "num", "bool", "i32", "f32x4".
std::string type_text(Type type);

}  // namespace lockstep::ir
