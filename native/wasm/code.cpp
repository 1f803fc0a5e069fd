#include "wasm/code.h"

#include <algorithm>
#include <bit>
#include <queue>

#include "wasm/print.h"

namespace lockstep::wasm {
namespace {

using namespace std::string_literals;

constexpr int kNoResult = 0x40;
constexpr int kWordAlignment = 2;

enum class Section : char { Type = 1, Import = 2, Function = 3, Export = 7, Code = 10 };

/// LEB128. Signed and unsigned readers agree on a number that is not negative.
std::string leb(int64_t value) {
  std::string bytes;
  for (; value < -64 || value >= 64; value >>= 7) bytes += static_cast<char>(value | 0x80);
  return bytes + static_cast<char>(value & 0x7f);
}

std::string word(int32_t value) {
  const auto bytes = std::bit_cast<std::array<char, kWordBytes>>(value);
  return {bytes.begin(), bytes.end()};
}

std::string sized(const std::string& bytes) { return leb(static_cast<int64_t>(bytes.size())) + bytes; }

std::string section(Section id, const std::string& entries, int64_t count = 1) {
  return static_cast<char>(id) + sized(leb(count) + entries);
}

/// Gives out the first local of a type that is free, in time that hardly grows with their number.
class Locals {
 public:
  std::vector<ValueType> types;

  /// `from` must not go back from one call to the next.
  size_t take(ValueType type, size_t from, size_t until) {
    for (; !taken_.empty() && taken_.top().first < from; taken_.pop()) {
      const size_t local = taken_.top().second;
      free_of(types[local]).emplace(0, local);
    }
    Queue& free = free_of(type);
    if (free.empty()) {
      free.emplace(0, types.size());
      types.push_back(type);
    }
    const size_t local = free.top().second;
    free.pop();
    taken_.emplace(until, local);
    return local;
  }

 private:
  using Entry = std::pair<size_t, size_t>;  // until when it is taken, and the local
  using Queue = std::priority_queue<Entry, std::vector<Entry>, std::greater<>>;

  Queue& free_of(ValueType type) { return free_[static_cast<int>(type) - static_cast<int>(ValueType::V128)]; }

  Queue taken_;
  std::array<Queue, 5> free_;
};

// Two limits of one length, so that either can take the other's place: any size, as a zero of four bytes; and
// shared, from no pages to 2 GiB.
constexpr std::string_view kAnyMemory("\0\x80\x80\x80\0", 5);
constexpr std::string_view kSharedMemory("\3\0\x80\x80\2", 5);

std::string function_type(ValueType type, size_t arguments, size_t results) {
  const auto list = [type](size_t count) { return sized(std::string(count, static_cast<char>(type))); };
  return "\x60" + list(arguments) + list(results);
}

// Type 0 is that of `run`, and types 1 and 2 are those of imports with so many arguments.
std::string module_of(const std::string& function, const std::vector<Import>& imports) {
  std::string types = function_type(ValueType::I32, kArguments, 0);
  for (const size_t arguments : {1, 2}) types += function_type(ValueType::F64, arguments, 1);
  std::string imported = sized("env") + sized("memory") + '\2' + std::string(kAnyMemory);
  for (const auto& [name, arguments] : imports)
    imported += sized("Math") + sized(std::string(name)) + '\0' + leb(arguments);
  const int64_t count = std::ssize(imports);
  return "\0asm\1\0\0\0"s +  //
         section(Section::Type, types, 3) + section(Section::Import, imported, 1 + count) +
         section(Section::Function, leb(0)) +                          // of type 0
         section(Section::Export, sized("run") + '\0' + leb(count)) +  // the function after the imports
         section(Section::Code, sized(function));
}

}  // namespace

std::string for_shared_memory(std::string module) {
  std::ranges::copy(kSharedMemory, &module[module.find(kAnyMemory)]);
  return module;
}

void Code::bytes(const std::string& bytes) {
  for (const char byte : bytes) items_.push_back(static_cast<uint8_t>(byte));
}

void Code::op(Opcode opcode) {
  const int prefix = static_cast<int>(opcode) >> 8;
  const int number = static_cast<int>(opcode) & 0xff;
  if (prefix != 0) items_.push_back(prefix);
  items_.push_back(number);
  if (prefix != 0 && number >= 0x80) items_.push_back(1);  // after a prefix the number is LEB128
}

void Code::op(Opcode opcode, int immediate) {
  op(opcode);
  items_.push_back(immediate);
}

void Code::access(Opcode opcode, int offset) {
  op(opcode, kWordAlignment);
  bytes(leb(offset));
}

void Code::access(Opcode opcode, int offset, int lane) {
  access(opcode, offset);
  items_.push_back(lane);
}

void Code::shuffle(const Words& lanes) {
  op(Opcode::I8x16Shuffle);
  for (const int lane : lanes) {
    for (int byte = 0; byte < kWordBytes; ++byte) items_.push_back(lane * kWordBytes + byte);
  }
}

void Code::i32(int32_t value) {
  op(Opcode::I32Const);
  bytes(leb(value));
}

void Code::f32(float value) {
  op(Opcode::F32Const);
  bytes(word(std::bit_cast<int32_t>(value)));
}

void Code::f64(double value) {
  op(Opcode::F64Const);
  for (const int32_t half : std::bit_cast<std::array<int32_t, 2>>(value)) bytes(word(half));
}

void Code::v128(const Words& words) {
  op(Opcode::V128Const);
  for (const int32_t value : words) bytes(word(value));
}

void Code::get(Variable variable) { op(Opcode::LocalGet, kFirstVariable + variable); }

void Code::set(Variable variable) { op(Opcode::LocalSet, kFirstVariable + variable); }

void Code::begin_if() { op(Opcode::If, kNoResult); }

void Code::begin_loop() {
  items_.push_back(kLoopBegins);
  op(Opcode::Block, kNoResult);
  op(Opcode::Loop, kNoResult);
}

void Code::break_if() { op(Opcode::BrIf, 1); }

void Code::end_loop() {
  op(Opcode::Br, 0);
  op(Opcode::End);
  op(Opcode::End);
  items_.push_back(kLoopEnds);
}

void Code::append(const Code& code) { items_.insert(items_.end(), code.items_.begin(), code.items_.end()); }

/// A variable lives to its last mention, or to the end of the outermost loop that it came into.
std::vector<size_t> Code::ends_of_lives(size_t variables) const {
  std::vector<size_t> loop_ends(items_.size());
  std::vector<size_t> open;
  for (size_t at = 0; at < items_.size(); ++at) {
    if (items_[at] == kLoopBegins) open.push_back(at);
    if (items_[at] != kLoopEnds) continue;
    loop_ends[open.back()] = at;
    open.pop_back();
  }

  std::vector<size_t> births(variables);
  std::vector<size_t> ends(variables);
  for (size_t at = 0; at < items_.size(); ++at) {
    if (items_[at] == kLoopBegins) open.push_back(at);
    if (items_[at] == kLoopEnds) open.pop_back();
    if (items_[at] < kFirstVariable) continue;
    const Variable variable = items_[at] - kFirstVariable;
    if (births[variable] == 0) births[variable] = at;
    const auto entered = std::ranges::upper_bound(open, births[variable]);
    ends[variable] = entered == open.end() ? at : loop_ends[*entered];
  }
  return ends;
}

// Engines allow 50,000 locals, and their baseline compilers give each a stack slot: so locals are reused.
std::string Code::assemble(const std::vector<ValueType>& variables,
                           const std::vector<Import>& imports) const {
  const std::vector<size_t> ends = ends_of_lives(variables.size());
  Locals locals;
  std::vector<int64_t> places(variables.size(), -1);
  std::string body;
  for (size_t at = 0; at < items_.size(); ++at) {
    if (items_[at] < kLoopBegins) body += static_cast<char>(items_[at]);
    if (items_[at] < kFirstVariable) continue;
    const Variable variable = items_[at] - kFirstVariable;
    if (variable < kArguments) places[variable] = variable;
    if (places[variable] < 0)
      places[variable] =
          kArguments + static_cast<int64_t>(locals.take(variables[variable], at, ends[variable]));
    body += leb(places[variable]);
  }

  std::string declarations = leb(static_cast<int64_t>(locals.types.size()));
  for (const ValueType type : locals.types) declarations += leb(1) + static_cast<char>(type);
  return module_of(declarations + body + static_cast<char>(Opcode::End), imports);
}

}  // namespace lockstep::wasm
