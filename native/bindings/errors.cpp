#include "bindings/errors.h"

#include <new>

#include "lower/lower.h"

namespace lockstep::bindings {
namespace {

using emscripten::val;

val error_for(const syntax::Diagnostic& diagnostic, const lower::Program& program) {
  val error = val::global(diagnostic.is_range_error ? "RangeError" : "Error")
                  .new_(lower::describe(program, diagnostic));
  if (diagnostic.span) {
    const lower::Place place = lower::place_of(program, *diagnostic.span);
    error.set("functionName", place.function);
    error.set("line", place.line);
    error.set("column", place.column);
  }
  if (!diagnostic.hint.empty()) error.set("hint", diagnostic.hint);
  return error;
}

}  // namespace

val current_error(const lower::Program* program) {
  syntax::Diagnostic diagnostic;
  try {
    throw;
  } catch (syntax::Diagnostic& thrown) {
    diagnostic = std::move(thrown);
  } catch (const std::bad_alloc&) {
    diagnostic = {.message = "Out of memory while compiling the kernel", .is_range_error = true};
  } catch (const std::exception& thrown) {
    diagnostic = {.message = std::string("Internal error in Lockstep: ") + thrown.what(),
                  .hint = "please report it"};
  }
  if (program != nullptr) return error_for(diagnostic, *program);
  diagnostic.span.reset();
  return error_for(diagnostic, {});
}

}  // namespace lockstep::bindings
