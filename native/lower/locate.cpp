#include <algorithm>

#include "lower/lower.h"
#include "lower/sources.h"

namespace lockstep::lower {
namespace {

/// How much of a long line, such as a minified one, an excerpt shows on each side of the caret.
constexpr size_t kWindowBytes = 60;

bool continues_character(char byte) { return (byte & 0xC0) == 0x80; }

/// As JavaScript counts them, and so its stack traces and editors: one of four bytes, such as an emoji, is
/// two.
int count_characters(std::string_view text) {
  int count = 0;
  for (const char byte : text) count += continues_character(byte) ? 0 : (byte & 0xF0) == 0xF0 ? 2 : 1;
  return count;
}

/// `line`, and under it a mark from byte `begin` to byte `end`.
std::string excerpt_of(std::string_view line, size_t begin, size_t end) {
  const size_t indent = std::min(line.find_first_not_of(" \t"), begin);
  size_t first = begin - indent > kWindowBytes ? begin - kWindowBytes : indent;
  size_t last = std::min(line.size(), std::max(begin, first + kWindowBytes) + kWindowBytes);
  while (first < begin && continues_character(line[first])) ++first;
  while (last < line.size() && continues_character(line[last])) ++last;

  std::string text = first > indent ? "  ..." : "  ";
  const size_t margin = text.size() + count_characters(line.substr(first, begin - first));
  const int width = count_characters(line.substr(begin, std::min(end, last) - begin));
  text += line.substr(first, last - first);
  std::replace(text.begin(), text.end(), '\t', ' ');
  if (last < line.size()) text += "...";
  return text + '\n' + std::string(margin, ' ') + '^' + std::string(std::max(width - 1, 0), '~');
}

Place place_of(const Program& program, Span span) {
  const std::vector<Source> sources = list_sources(program);
  const Source& source = sources[span.source];
  const std::string_view text = source.text;

  int line = 1;
  size_t start = 0;
  for (size_t at = 0; at < span.begin; ++at) {
    if (text[at] == '\n' || (text[at] == '\r' && !text.substr(at).starts_with("\r\n"))) {
      ++line;
      start = at + 1;
    }
  }
  const size_t end = std::min(text.find_first_of("\r\n", span.begin), text.size());
  return {source.name.empty() ? "kernel" : source.name, line,
          1 + count_characters(text.substr(start, span.begin - start)),
          excerpt_of(text.substr(start, end - start), span.begin - start, span.end - start)};
}

}  // namespace

void locate(const Program& program, Problem& problem) {
  if (problem.span && !problem.place) problem.place = place_of(program, *problem.span);
}

}  // namespace lockstep::lower
