#pragma once

#include "compile/recipes.h"

namespace lockstep::compile {

/// The pass lists. Each stage validates what it gives, in builds with assertions.
class Stages {
 public:
  Stages(const ir::Target& target, const Options& options) : target_(target), options_(options) {}

  /// From lowering's locals and exits to plain values, still Numbers, with every check that can fail.
  [[nodiscard]] ir::Element element_of_results(const ir::Function& fn) const;

  void make_explicit(ir::Function& fn);

  /// From Numbers to Ints and Floats.
  void choose_machine_types(ir::Function& fn);

  /// The best code for one cell.
  void tune_cell(ir::Function& fn);

  /// From one cell to `tile`, with its reads as the target makes them.
  void make_tile(ir::Function& fn, Tile tile);

  /// From a tile to what a printer takes.
  void launch(ir::Function& fn, const Output& output, std::vector<std::string>& notes_of_tile) const;

  [[nodiscard]] const ir::Target& target() const { return target_; }
  [[nodiscard]] const Recipe& recipe() const { return recipe_for(target_); }
  [[nodiscard]] const Options& options() const { return options_; }

  /// What was done, for `explain`.
  std::vector<std::string> notes;

  bool may_unroll = true;
  bool has_unrolled = false;

 private:
  void note_count(const char* what, int count);

  ir::Target target_;
  Options options_;
};

/// Throws a SourceError if a pass has left a stub in place of `fn`.
void refuse_if_too_large(const ir::Function& fn);

}  // namespace lockstep::compile
