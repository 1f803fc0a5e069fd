#pragma once

#include "compile/compile.h"
#include "runtime/backend.h"
#include "runtime/request.h"

// Whole numbers that lose digits on their way into a kernel. passes/check_precision.h sees to the rest.
namespace lockstep::runtime {

/// Of every such loss.
inline constexpr const char* kDigitsHint =
    "precision: 'double' keeps every digit; within 32 bits, so do an Int32Array and cellType: 'int'";

/// Warns of the first scalar of `request` that loses some. If that `is_an_error`, the arrays that `compiled`
/// reads are searched as well, and it throws a CallError.
void look_for_lost_digits(const compile::Compiled& compiled, const Request& request, Backend& backend,
                          bool is_an_error);

/// Throws a CallError if float32 would lose digits of a user's array, or of one that was moved from doubles.
void require_digits_kept(Storage& array, Host& host, const std::string& subject);
void require_digits_kept(double number, const std::string& subject);

}  // namespace lockstep::runtime
