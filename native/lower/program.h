#pragma once

#include <string>
#include <vector>

namespace lockstep::lower {

/// A function that the kernel may call.
struct Helper {
  std::string name;  ///< may be empty if the source names it
  std::string source;
};

/// A function of a kernel map: a helper whose last returned value is one more output.
struct MappedFunction {
  std::string key;
  Helper helper;  ///< called by its own name, or by `key` if it has none
};

/// The text of a kernel and of all that it may call, in UTF-8.
struct Program {
  std::string source;
  std::vector<Helper> helpers;  ///< of two with one name, the later wins
  std::vector<MappedFunction> mapped;

  /// Each is GLSL or JavaScript, and beats a helper of its name. JavaScript is compiled as a helper.
  std::vector<Helper> natives;
  std::string injected;  ///< GLSL that comes before the natives, or JavaScript function declarations
};

}  // namespace lockstep::lower
