#pragma once

#include <string>

#include "syntax/diagnostic.h"

namespace lockstep {

/// The message of the Diagnostic that `action` throws, or "".
template <typename Action>
std::string refusal(const Action& action) {
  try {
    action();
  } catch (const syntax::Diagnostic& diagnostic) {
    return diagnostic.message;
  }
  return "";
}

}  // namespace lockstep
