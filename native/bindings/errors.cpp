#include "bindings/errors.h"

#include <new>

#include "base/errors.h"

namespace lockstep::bindings {
namespace {

using emscripten::val;

val error_for(const Problem& problem) {
  val error = val::global(problem.is_range_error ? "RangeError" : "Error").new_(describe(problem));
  if (const std::optional<Place>& place = problem.place) {
    error.set("functionName", place->function);
    error.set("line", place->line);
    error.set("column", place->column);
  }
  if (!problem.hint.empty()) error.set("hint", problem.hint);
  return error;
}

}  // namespace

val current_error() {
  try {
    throw;
  } catch (const Problem& problem) {
    return error_for(problem);
  } catch (const std::bad_alloc&) {
    return error_for({.message = "Out of memory while compiling the kernel", .is_range_error = true});
  } catch (const std::exception& thrown) {
    return error_for(
        {.message = std::string("Internal error in Lockstep: ") + thrown.what(), .hint = "please report it"});
  }
}

}  // namespace lockstep::bindings
