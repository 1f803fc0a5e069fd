#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "lower/program.h"
#include "syntax/ast.h"

namespace lockstep::lower {

/// One text of a program. A span's `source` is its place in `list_sources`.
struct Source {
  enum class Role : uint8_t { Kernel, Helper, Mapped, Native, Injected, Library };

  Role role = Role::Kernel;
  std::string_view text;
  std::string name;  ///< what it is called by; may be empty
  int output = 0;    ///< of a mapped function: its place among the outputs
};

/// The kernel, the helpers, the mapped functions, the natives, the injected text, and last our own
/// library. Up to the injected text, each wins a name from those before it.
std::vector<Source> list_sources(const Program& program);

/// A program's texts, each parsed when it is first needed, so that an unused helper can do no harm.
class Sources {
 public:
  explicit Sources(const Program& program);

  [[nodiscard]] const std::vector<Source>& all() const { return sources_; }
  [[nodiscard]] int library() const { return static_cast<int>(sources_.size()) - 1; }
  [[nodiscard]] int injected() const { return library() - 1; }

  /// The source that `name` calls, or -1.
  [[nodiscard]] int find(std::string_view name) const;

  /// Null if it is GLSL. Throws a SourceError.
  const syntax::Node* tree(int source);

  [[nodiscard]] std::string_view text_of(Span span) const;

 private:
  struct Parsed {
    bool done = false;
    const syntax::Node* tree = nullptr;
  };

  std::vector<Source> sources_;
  std::vector<Parsed> parsed_;
  syntax::Arena arena_;
};

}  // namespace lockstep::lower
