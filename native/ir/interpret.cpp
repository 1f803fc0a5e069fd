#include "ir/interpret.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <random>
#include <stdexcept>

#include "ir/evaluate.h"

namespace lockstep::ir {
namespace {

constexpr int kWordBytes = 4;

/// As `analysis::kAssumedInt`.
constexpr double kAssumedInt = 0x1p27;

/// A read out of range may give anything. A value that stands out shows if it is ever used.
constexpr double kStrayValue = -987654;

[[noreturn]] void refuse(const Inst& inst, const char* why) {
  throw std::runtime_error("interpreter: " + std::string(name_of(inst.op)) + " " + why);
}

/// Any function of its inputs will do: the sequence is fixed only by `expand_math`.
double random_fraction(std::initializer_list<int> inputs) {
  std::array<uint32_t, 1> bits = {};
  std::seed_seq(inputs).generate(bits.begin(), bits.end());
  return (bits[0] >> 8U) * 0x1p-24;
}

}  // namespace

Interpreter::Interpreter(const Function& fn, Environment environment)
    : fn_(fn), environment_(std::move(environment)), values_(fn.size()) {
  for (const Local& local : fn.locals) locals_.emplace_back(local.length);
}

Outcome Interpreter::run(int x, int y, int z, int w) {
  position_ = {x, y, z, w};
  turns_ = 0;
  has_strayed_ = false;
  outcome_ = {};
  loops_.clear();
  for (std::vector<Lanes>& local : locals_) std::ranges::fill(local, Lanes{});

  run_block(fn_.body);
  for (const Id id : fn_.body.yields) {
    const Lanes lanes = value(id);
    outcome_.values.insert(outcome_.values.end(), lanes.begin(), lanes.begin() + fn_[id].type.lanes);
  }
  if (!fn_.cell_reads.empty()) cells_.try_emplace({x, y, z}, outcome_.values);  // unless it has a Remember
  return outcome_;
}

Id Interpreter::run_block(const Block& block) {
  for (const Id id : block.insts) {
    const Inst& inst = fn_[id];
    if (is_control(inst.op)) {
      if (const Id left = run_control(id); left != kNone) return left;
    } else if (inst.type == kVoid) {
      store(inst);
    } else {
      Lanes& lanes = values_[id];
      for (int lane = 0; lane < kLanes; ++lane) {
        lanes[lane] = lane < inst.type.lanes
                          ? narrow(inst.type.kind, compute(inst, lane), fn_.signature.is_double)
                          : lanes[0];
      }
    }
  }
  return kNone;
}

Id Interpreter::run_control(Id id) {
  const Inst& inst = fn_[id];
  switch (inst.op) {
    case Op::If: {
      const Block& side = inst.blocks[value(inst.args[0])[0] != 0 ? 0 : 1];
      const Id left = run_block(side);
      if (left == kNone) assign(inst.results, side.yields);
      return left;
    }
    case Op::Loop: return run_loop(id);
    case Op::BreakIf:
      if (value(inst.args[0])[0] == 0) return kNone;
      assign(fn_[loops_.back()].results, inst.args, 1);
      return loops_.back();
    case Op::Scope: {
      const Id left = run_block(inst.blocks[0]);
      return left == id ? kNone : left;
    }
    default: return inst.imm;
  }
}

Id Interpreter::run_loop(Id id) {
  const Inst& loop = fn_[id];
  loops_.push_back(id);
  assign(loop.carried, loop.args);
  Id left = kNone;
  while ((left = run_block(loop.blocks[0])) == kNone) {
    if (++turns_ > environment_.max_turns) refuse(loop, "takes too many turns");
    assign(loop.carried, loop.blocks[0].yields);
  }
  loops_.pop_back();
  return left == id ? kNone : left;
}

void Interpreter::assign(const Ids& targets, const Ids& sources, size_t first_source) {
  std::vector<Lanes> read(targets.size());
  for (size_t i = 0; i < targets.size(); ++i) read[i] = value(sources[first_source + i]);
  for (size_t i = 0; i < targets.size(); ++i) values_[targets[i]] = read[i];
}

void Interpreter::store(const Inst& inst) {
  if (inst.op == Op::Barrier || inst.op == Op::Report) refuse(inst, "needs a GPU");
  if (inst.op == Op::Remember) {
    cells_[{position_[0], position_[1], position_[2]}].push_back(value(inst.args[0])[0]);
    return;
  }
  const Type type = fn_[inst.args[1]].type;
  const Lanes stored = value(inst.args[1]);
  for (int lane = 0; lane < kLanes; ++lane) {
    if (inst.op == Op::LocalStore) {
      local(inst, lane) = stored[lane];
    } else if (inst.op == Op::Fault) {
      if (!outcome_.fault && value(inst.args[0])[lane] != 0)
        outcome_.fault = Outcome::Fault{inst.imm, stored[lane]};
    } else if (lane < type.lanes) {
      const int32_t bits = type.kind == Kind::Float ? std::bit_cast<int32_t>(static_cast<float>(stored[lane]))
                                                    : to_int32(stored[lane]);
      std::memcpy(word(inst, lane), &bits, kWordBytes);
    }
  }
}

Interpreter::Lanes Interpreter::value(Id id) const {
  const Inst& inst = fn_[id];
  if (!is_leaf(inst.op)) return values_[id];
  double leaf = inst.value;
  if (inst.op == Op::Param) leaf = narrow(inst.type.kind, param(inst), fn_.signature.is_double);
  if (inst.op == Op::Thread || inst.op == Op::Invocation) leaf = position_.at(inst.imm);
  return {leaf, leaf, leaf, leaf};
}

double Interpreter::compute(const Inst& inst, int lane) {
  const auto operand = [&](size_t index) {
    return index < inst.args.size() ? value(inst.args[index])[lane] : 0;
  };
  switch (inst.op) {
    case Op::Select: return operand(operand(0) != 0 ? 1 : 2);
    case Op::Splat: return operand(0);
    case Op::Pack: return operand(lane);
    case Op::Ramp: return operand(0) + static_cast<double>(lane) * inst.imm;
    case Op::Extract: return value(inst.args[0])[inst.imm];
    case Op::Any: return std::ranges::max(value(inst.args[0]));
    case Op::Load:
    case Op::Read: return element(inst, lane);
    case Op::Cell: return earlier_cell(inst);
    case Op::Assume:
      has_strayed_ |= operand(0) < -kAssumedInt || operand(0) >= 2 * kAssumedInt;
      return operand(0);
    case Op::Stored: return static_cast<float>(operand(0));
    case Op::AssumeSmall: has_strayed_ |= !(std::abs(operand(0)) < 0x1p24); return operand(0);
    case Op::Strayed: return has_strayed_ ? 1 : 0;
    case Op::LocalLoad: return local(inst, lane);
    case Op::MemLoad: {
      int32_t bits = 0;
      std::memcpy(&bits, word(inst, lane), kWordBytes);
      if (inst.type.kind == Kind::Float) return std::bit_cast<float>(bits);
      return bits;
    }
    case Op::BufferLoad: return buffer_element(inst, lane);
    case Op::Random:
      return random_fraction({position_[0], position_[1], position_[2], to_int32(operand(0)),
                              environment_.seed[0], environment_.seed[1]});
    default:
      if (!is_elementwise(inst.op)) refuse(inst, "needs a GPU");
      return evaluate(inst.op, fn_[inst.args[0]].type.kind, operand(0), operand(1), 0);
  }
}

double Interpreter::param(const Inst& inst) const {
  if (!environment_.params.empty()) return environment_.params.at(inst.imm);
  const Param& param = fn_.params[inst.imm];
  switch (param.source) {
    case Param::Source::Scalar: return environment_.inputs.at(param.index).elements.at(0);
    case Param::Source::Extent: return environment_.inputs.at(param.index).shape.at(param.axis);
    case Param::Source::GridSize: return environment_.grid.value_or(fn_.signature.grid.size).at(param.axis);
    case Param::Source::Seed: return environment_.seed.at(param.axis);
    case Param::Source::Zero: return 0;
    case Param::Source::One: return 1;
    case Param::Source::Infinity: return std::numeric_limits<double>::infinity();
    case Param::Source::NotANumber: return std::numeric_limits<double>::quiet_NaN();
    default: refuse(inst, "depends on a layout, so `params` must give it");
  }
}

double Interpreter::element(const Inst& inst, int lane) const {
  const InputValue& array = environment_.inputs.at(inst.imm);
  size_t position = 0;
  for (size_t axis = 0; axis < inst.args.size(); ++axis) {
    const double index = std::trunc(value(inst.args[axis])[lane]);
    const int extent = array.shape.at(axis);
    if (!(index >= 0 && index < extent)) return inst.op == Op::Load ? 0 : kStrayValue;
    position = position * extent + static_cast<size_t>(index);
  }
  return array.elements.at(position);
}

double Interpreter::buffer_element(const Inst& inst, int lane) const {
  const InputValue& array = environment_.inputs.at(inst.imm);
  const auto position = static_cast<int64_t>(value(inst.args[0])[0]) * inst.type.lanes + lane;
  const int64_t pitch = padded(array.shape.back());
  const int64_t index = position / pitch * array.shape.back() + position % pitch;
  const bool is_element =
      position >= 0 && position % pitch < array.shape.back() && index < std::ssize(array.elements);
  return is_element ? array.elements[index] : kStrayValue;
}

double Interpreter::earlier_cell(const Inst& inst) const {
  std::array<int, 3> position = {};
  for (size_t axis = 0; axis < position.size(); ++axis) {
    const double offset = value(inst.args[axis])[0];
    if (!(std::abs(offset) < kMaxElements)) return 0;
    position[axis] = position_[axis] + static_cast<int>(offset);
  }
  const auto found = cells_.find(position);
  if (found == cells_.end() || inst.imm >= std::ssize(found->second)) return 0;
  return narrow(Kind::Float, found->second[inst.imm], fn_.signature.is_double);
}

double& Interpreter::local(const Inst& inst, int lane) {
  std::vector<Lanes>& elements = locals_[inst.imm];
  const double index = value(inst.args[0])[lane];
  if (index != std::floor(index) || index < 0 || index >= static_cast<double>(elements.size())) {
    refuse(inst, "is out of range");
  }
  return elements[static_cast<size_t>(index)][lane];
}

uint8_t* Interpreter::word(const Inst& inst, int lane) {
  const size_t base = static_cast<uint32_t>(to_int32(value(inst.args[0])[0]));
  const size_t first =
      inst.op == Op::BufferStore ? base * fn_[inst.args[1]].type.lanes * kWordBytes : base + inst.imm;
  const size_t address = first + static_cast<size_t>(lane) * kWordBytes;
  if (address + kWordBytes > environment_.memory.size()) refuse(inst, "is out of range");
  return &environment_.memory[address];
}

}  // namespace lockstep::ir
