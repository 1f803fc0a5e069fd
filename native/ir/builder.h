#pragma once

#include <optional>

#include "ir/function.h"

namespace lockstep::ir {

/// Appends instructions to a function. It folds constants and identities and reuses an equal
/// instruction that is in scope, so the id it returns need not be new.
class Builder {
 public:
  explicit Builder(Function& fn);
  Builder(const Builder&) = delete;
  Builder& operator=(const Builder&) = delete;
  ~Builder();

  Function& fn;  // NOLINT(misc-non-private-member-variables-in-classes)
  Span span;     ///< given to each new instruction

  Id constant(Type type, double value);
  Id number(double value) { return constant(kNumber, value); }
  Id integer(double value) { return constant(kInt, value); }
  Id real(double value) { return constant(kFloat, value); }
  Id boolean(bool value) { return constant(kBool, value ? 1 : 0); }
  Id param(Type type, Param param);

  /// The length of an array input along `axis`, or the grid's: a constant where the signature fixes it.
  Id extent(Type type, int input, int axis);
  Id grid_size(Type type, int axis);

  /// An operation whose type follows from its operands. Scalars beside vectors are splatted.
  Id op(Op op, Id a, Id b = kNone, Id c = kNone);
  Id select(Id condition, Id then, Id otherwise) { return op(Op::Select, condition, then, otherwise); }
  Id extract(Id vector, int lane);

  /// Any instruction without blocks.
  Id emit(Op op, Type type, Ids args = {}, int imm = 0);

  int add_local(Kind kind, int length = 1);
  Id load_local(int local, Id index = kNone);
  void store_local(int local, Id value, Id index = kNone);
  void fault(FaultSite site, Id condition, Id detail);

  /// Each `begin` opens a block, and the matching `end` closes it and gives the results.
  void begin_if(Id condition);
  void begin_else(Ids then_yields = {});
  Ids end_if(Ids else_yields = {});  ///< `begin_else` may be left out if nothing is yielded

  Ids begin_loop(const Ids& first = {});  ///< gives the carried values
  void break_if(Id condition, const Ids& results = {});
  Ids end_loop(Ids next = {});

  Id begin_scope();
  void exit(Id scope);
  void end_scope();

  /// Sets what the function yields.
  void finish(Ids yields);

  [[nodiscard]] const Inst& operator[](Id id) const { return fn[id]; }
  [[nodiscard]] Type type_of(Id id) const { return fn[id].type; }
  [[nodiscard]] std::optional<double> constant_of(Id id) const;

 private:
  struct Open {
    Id owner = kNone;
    int side = 0;
    Ids numbered = {};  // cannot be reused once the block closes
  };

  struct Known {
    uint32_t hash = 0;
    Id id = kNone;
  };

  Block& block();
  Id append(Inst inst);
  Known& slot_for(uint32_t hash, const Inst* inst);
  void open(Id owner, int side);
  Id close(Ids yields);
  Ids add_owned(Op op, Id owner, const Ids& like);

  Builder* outer_;
  std::vector<Open> open_;

  /// The latest instruction for each pure computation: a hash table, at most half full, whose size is a power
  /// of 2.
  std::vector<Known> known_;
  size_t known_count_ = 0;
  std::vector<bool> is_out_of_scope_;
};

/// The newest Builder that is alive. Builders must end in the reverse order of their making.
Builder& building();

}  // namespace lockstep::ir
