#include "lower/cap_loops.h"

#include <algorithm>

#include "lower/attempts.h"

namespace lockstep::lower {
namespace {

/// `labels: for (...) BODY` becomes `{ let turns$ = 0; labels: for (...) if (turns$++ >= N) break; else BODY
/// }`. Nothing comes between the body and the loop's end, so the same text serves `do` too, with any
/// semicolons.
void cap_in(std::string& text, uint32_t source, const std::vector<LoopEnding>& endings, int maximum) {
  struct Mark {
    int ends = 0;
    bool begins_body = false;
    bool begins_loop = false;
  };
  std::vector<Mark> marks(text.size() + 1);
  for (const auto& [statement, body, is_capped] : endings) {
    if (statement.source != source || !is_capped || marks[body].begins_body) continue;
    marks[statement.begin].begins_loop = true;
    marks[body].begins_body = true;
    ++marks[statement.end].ends;
  }

  std::string counter = "turns$";
  while (text.find(counter) != std::string::npos) counter += '$';
  std::string capped;
  for (size_t at = 0; at <= text.size(); ++at) {
    capped.append(marks[at].ends, '}');
    if (marks[at].begins_body)
      capped += format(" if ({}++ >= {}) break; else ", {counter, std::to_string(maximum)});
    if (marks[at].begins_loop) capped += format("{ let {} = 0; ", {counter});
    if (at < text.size()) capped += text[at];
  }
  text = capped;
}

/// One text serves every call of its function, so it cannot end a loop in only some of them.
void refuse_mixed_endings(const std::vector<LoopEnding>& endings, const LoopEnding& capped) {
  for (const LoopEnding& other : endings) {
    if (other.is_capped || other.statement.source != capped.statement.source || other.body != capped.body)
      continue;
    throw SourceError{
        "loopMaxIterations ends this loop in only some calls of its function, which mode 'dev' cannot do",
        capped.statement, "raise loopMaxIterations, or leave it out"};
  }
}

}  // namespace

std::optional<Program> cap_loops(const Program& program, const ir::Signature& signature) {
  if (signature.loop_max_iterations <= 0) return std::nullopt;
  Sources sources(program);
  const std::vector<LoopEnding> endings = make_attempts(program, sources, signature).loop_endings;
  if (std::ranges::none_of(endings, &LoopEnding::is_capped)) return std::nullopt;
  for (const LoopEnding& ending : endings) {
    if (ending.is_capped) refuse_mixed_endings(endings, ending);
  }

  Program capped = program;
  uint32_t source = 0;  // in the order of `list_sources`
  const auto cap = [&](std::string& text) { cap_in(text, source++, endings, signature.loop_max_iterations); };
  cap(capped.source);
  for (Helper& helper : capped.helpers) cap(helper.source);
  for (MappedFunction& mapped : capped.mapped) cap(mapped.helper.source);
  for (Helper& native : capped.natives) cap(native.source);
  cap(capped.injected);
  return capped;
}

}  // namespace lockstep::lower
