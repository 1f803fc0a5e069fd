#include "base/errors.h"

namespace lockstep {

std::string describe(const Problem& problem) {
  std::string text = problem.message;
  if (const std::optional<Place>& place = problem.place) {
    text += " (" + place->function + ':' + std::to_string(place->line) + ':' + std::to_string(place->column) +
            ")\n" + place->excerpt;
  }
  if (!problem.hint.empty()) text += "\nhint: " + problem.hint;
  return text;
}

}  // namespace lockstep
