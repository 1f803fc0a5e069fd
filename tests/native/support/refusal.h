#pragma once

#include <string>

#include "base/errors.h"

namespace lockstep {

/// The message of the error that `action` throws, or "".
template <typename Error = Problem, typename Action>
std::string refusal(const Action& action) {
  try {
    action();
  } catch (const Error& error) {
    return error.message;
  }
  return "";
}

}  // namespace lockstep
