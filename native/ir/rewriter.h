#pragma once

#include "ir/value.h"

namespace lockstep::ir {

/// The base of most passes: copies a function through a Builder, which folds as it goes.
/// A pass overrides `rewrite` for the instructions it changes and leaves the rest to `copy`.
class Rewriter {
 public:
  explicit Rewriter(const Function& source);
  Rewriter(const Rewriter&) = delete;
  Rewriter& operator=(const Rewriter&) = delete;
  virtual ~Rewriter() = default;

  /// Rewrites the body and gives the new function, or a stub that `is_too_large`. Call it once.
  Function run();

 protected:
  /// Gives the new value of `id`, or kNone if it has none. Leaves come here too, on first use.
  virtual Id rewrite(Id id) { return copy(id); }

  /// What the new function yields, given what the old body's yields became.
  virtual Ids finish(Ids yields) { return yields; }

  /// Emits `id` unchanged but for its operands. An If on a constant becomes the side taken.
  Id copy(Id id);

  /// Rewrites the instructions of `block` into the open block, and gives its yields.
  virtual Ids rewrite_block(const Block& block);

  /// Whether the new function will be thrown away, so that any value will do in it.
  [[nodiscard]] bool is_full() const { return out.size() > out.most_instructions; }

  [[nodiscard]] bool is_double() const { return old.signature.is_double; }

  Id mapped(Id id);
  Ids mapped(const Ids& ids);
  Value value(Id id) { return {mapped(id)}; }
  void map(Id from, Id to) { mapping_[from] = to; }
  void map(const Ids& from, const Ids& to);
  void map_leaves(Op op, int imm, Id to);

  const Function& old;
  Function out;
  Builder b;

 private:
  Ids mapping_;
};

}  // namespace lockstep::ir
