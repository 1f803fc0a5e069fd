// Any text parses as a type expression or gives a Diagnostic, and what parses names its own type.
#include <cstdint>
#include <cstdlib>
#include <string>

#include "arrays/type_expression.h"
#include "syntax/diagnostic.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  const std::string_view text(reinterpret_cast<const char*>(data), size);
  try {
    const auto parsed = lockstep::arrays::parse_type_expression(text);
    if (text.find(lockstep::arrays::name_of(parsed.type)) == std::string::npos) std::abort();
  } catch (const lockstep::syntax::Diagnostic& diagnostic) {
    if (diagnostic.message.empty()) std::abort();
  }
  return 0;
}
