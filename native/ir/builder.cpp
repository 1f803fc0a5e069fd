#include "ir/builder.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <utility>

#include "ir/evaluate.h"
#include "ir/fold.h"

namespace lockstep::ir {
namespace {

thread_local Builder* newest = nullptr;

uint64_t bits_of(const Inst& inst) { return std::bit_cast<uint64_t>(inst.value); }

uint32_t hash_of(const Inst& inst) {
  uint64_t hash = bits_of(inst) ^ (bits_of(inst) >> 32);
  const auto mix = [&](int part) { hash = (hash ^ static_cast<uint32_t>(part)) * 0x9e3779b97f4a7c15; };
  mix(static_cast<int>(inst.op));
  mix(inst.imm);
  for (const Id arg : inst.args) mix(arg);
  return static_cast<uint32_t>(hash >> 32);
}

bool computes_same(const Inst& a, const Inst& b) {
  return a.op == b.op && a.type == b.type && a.imm == b.imm && a.args == b.args && bits_of(a) == bits_of(b);
}

// What `load` would give, if the last few instructions of `block` have stored or loaded that very element.
Id known_element(const Function& fn, const Block& block, const Inst& load) {
  constexpr size_t kFurthest = 64;
  for (size_t back = 1; back <= std::min(block.insts.size(), kFurthest); ++back) {
    const Id id = block.insts[block.insts.size() - back];
    const Inst& inst = fn[id];
    const bool is_store = inst.op == Op::LocalStore;
    if (is_control(inst.op)) break;
    if ((!is_store && inst.op != Op::LocalLoad) || inst.imm != load.imm) continue;
    if (inst.args[0] == load.args[0]) return is_store ? inst.args[1] : id;
    if (is_store) break;
  }
  return kNone;
}

Kind result_kind(Op op, Kind operands) {
  if (row_of(op).gives != Kind::Void) return row_of(op).gives;
  return op == Op::Random && operands != Kind::Number ? Kind::Float : operands;
}

}  // namespace

Builder& building() { return *newest; }

Builder::Builder(Function& fn) : fn(fn), outer_(std::exchange(newest, this)), open_(1), known_(64) {}

Builder::~Builder() { newest = outer_; }

Id Builder::constant(Type type, double value) {
  return append({.op = Op::Const,
                 .type = type,
                 .value = std::isnan(value) && type.kind != Kind::Int
                              ? NAN
                              : narrow(type.kind, value, fn.signature.is_double)});
}

Id Builder::param(Type type, Param param) {
  const auto index = std::ranges::find(fn.params, param) - fn.params.begin();
  if (index == std::ssize(fn.params)) fn.params.push_back(param);
  return emit(Op::Param, type, {}, static_cast<int>(index));
}

Id Builder::extent(Type type, int input, int axis) {
  const Input& array = fn.signature.inputs[input];
  const bool is_cell = array.vector_cells && axis == array.layout.rank - 1;
  if (array.dynamic_shape && !is_cell) return param(type, {Param::Source::Extent, input, axis});
  return constant(type, array.layout.shape[axis]);
}

Id Builder::grid_size(Type type, int axis) {
  const Grid& grid = fn.signature.grid;
  if (grid.dynamic && axis < grid.rank) return param(type, {Param::Source::GridSize, 0, axis});
  return constant(type, grid.size[axis]);
}

Id Builder::op(Op op, Id a, Id b, Id c) {
  Ids args = {a, b, c};
  std::erase(args, kNone);
  uint8_t lanes = 1;
  for (const Id arg : args) lanes = std::max(lanes, type_of(arg).lanes);
  for (size_t i = op == Op::Select ? 1 : 0; i < args.size(); ++i) {
    if (type_of(args[i]).lanes < lanes) args[i] = emit(Op::Splat, {type_of(args[i]).kind, lanes}, {args[i]});
  }
  const Type type = op == Op::Any ? kBool : Type{result_kind(op, type_of(args.back()).kind), lanes};
  return emit(op, type, std::move(args));
}

Id Builder::extract(Id vector, int lane) {
  if (type_of(vector).lanes == 1) return vector;
  return emit(Op::Extract, {type_of(vector).kind}, {vector}, lane);
}

Id Builder::emit(Op op, Type type, Ids args, int imm) {
  Inst inst{.op = op, .type = type, .args = std::move(args), .imm = imm};
  const Id folded =
      op == Op::LocalLoad && type.lanes > 1 ? known_element(fn, block(), inst) : fold(*this, inst);
  return folded != kNone ? folded : append(std::move(inst));
}

int Builder::add_local(Kind kind, int length) {
  fn.locals.push_back({kind, length});
  return static_cast<int>(fn.locals.size()) - 1;
}

Id Builder::load_local(int local, Id index) {
  return emit(Op::LocalLoad, {fn.locals[local].kind, fn.locals[local].lanes},
              {index == kNone ? number(0) : index}, local);
}

void Builder::store_local(int local, Id value, Id index) {
  emit(Op::LocalStore, kVoid, {index == kNone ? number(0) : index, value}, local);
}

void Builder::fault(FaultSite site, Id condition, Id detail) {
  if (constant_of(condition) == 0) return;
  fn.faults.push_back(std::move(site));
  emit(Op::Fault, kVoid, {condition, detail}, static_cast<int>(fn.faults.size()) - 1);
}

void Builder::begin_if(Id condition) { open(append({.op = Op::If, .args = {condition}}), 0); }

void Builder::begin_else(Ids then_yields) { open(close(std::move(then_yields)), 1); }

Ids Builder::end_if(Ids else_yields) {
  const Id owner = close(std::move(else_yields));
  return fn[owner].results = add_owned(Op::Result, owner, fn[owner].blocks[0].yields);
}

Ids Builder::begin_loop(const Ids& first) {
  const Id owner = append({.op = Op::Loop, .args = first});
  open(owner, 0);
  return fn[owner].carried = add_owned(Op::Carried, owner, first);
}

void Builder::break_if(Id condition, const Ids& results) {
  const Id owner = open_.back().owner;
  if (fn[owner].results.empty()) fn[owner].results = add_owned(Op::Result, owner, results);
  Ids args = {condition};
  args.insert(args.end(), results.begin(), results.end());
  append({.op = Op::BreakIf, .args = std::move(args)});
}

Ids Builder::end_loop(Ids next) { return fn[close(std::move(next))].results; }

Id Builder::begin_scope() {
  const Id owner = append({.op = Op::Scope});
  open(owner, 0);
  return owner;
}

void Builder::exit(Id scope) { append({.op = Op::Exit, .imm = scope}); }

void Builder::end_scope() { close({}); }

void Builder::finish(Ids yields) { fn.body.yields = std::move(yields); }

std::optional<double> Builder::constant_of(Id id) const {
  return fn[id].op == Op::Const ? std::optional(fn[id].value) : std::nullopt;
}

Block& Builder::block() {
  const Open& top = open_.back();
  return top.owner == kNone ? fn.body : fn[top.owner].blocks[top.side];
}

Id Builder::append(Inst inst) {
  const Id id = fn.size();
  if (is_pure(inst.op)) {
    if (2 * known_count_ > known_.size()) {
      for (const Known& known : std::exchange(known_, std::vector<Known>(2 * known_.size()))) {
        if (known.id != kNone) slot_for(known.hash, nullptr) = known;
      }
    }
    const uint32_t hash = hash_of(inst);
    Known& known = slot_for(hash, &inst);
    if (known.id == kNone) {
      ++known_count_;
    } else if (known.id >= std::ssize(is_out_of_scope_) || !is_out_of_scope_[known.id]) {
      return known.id;
    }
    known = {hash, id};
    if (!is_leaf(inst.op)) open_.back().numbered.push_back(id);
  }
  Ids& placed = block().insts;
  const bool is_reached = placed.empty() || fn[placed.back()].op != Op::Exit;
  if (!is_leaf(inst.op) && is_reached) placed.push_back(id);
  inst.span = span;
  fn.insts.push_back(std::move(inst));
  return id;
}

// The slot that has the like of `inst`, or else the empty one where it belongs.
Builder::Known& Builder::slot_for(uint32_t hash, const Inst* inst) {
  for (size_t at = hash;; ++at) {
    Known& known = known_[at & (known_.size() - 1)];
    if (known.id == kNone || (inst != nullptr && known.hash == hash && computes_same(fn[known.id], *inst)))
      return known;
  }
}

void Builder::open(Id owner, int side) { open_.push_back({owner, side}); }

Id Builder::close(Ids yields) {
  block().yields = std::move(yields);
  is_out_of_scope_.resize(fn.size());
  for (const Id id : open_.back().numbered) is_out_of_scope_[id] = true;
  const Id owner = open_.back().owner;
  open_.pop_back();
  return owner;
}

Ids Builder::add_owned(Op op, Id owner, const Ids& like) {
  Ids owned;
  for (const Id model : like) {
    const int position = static_cast<int>(owned.size());
    owned.push_back(fn.size());
    fn.insts.push_back({.op = op, .type = type_of(model), .imm = position, .span = span, .owner = owner});
  }
  return owned;
}

}  // namespace lockstep::ir
