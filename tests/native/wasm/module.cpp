#include "wasm/module.h"

#include <unistd.h>

#include <bit>
#include <cmath>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <utility>

#include "ir/evaluate.h"
#include "ir/interpret.h"
#include "ir/print.h"
#include "ir/validate.h"
#include "wasm/print.h"

namespace lockstep::wasm {
namespace {

using ir::Kind;
using ir::Op;
using ir::Value;

constexpr int kWord = 4;
constexpr int kDiscarded = 1 << 9;
constexpr int kResults = 1 << 18;
constexpr int kScratch = 1 << 19;

void put(std::vector<uint8_t>& memory, size_t address, Kind kind, double number) {
  const int32_t bits =
      kind == Kind::Float ? std::bit_cast<int32_t>(static_cast<float>(number)) : ir::to_int32(number);
  std::memcpy(&memory[address], &bits, kWord);
}

std::vector<int32_t> results_in(const std::vector<uint8_t>& memory, size_t count) {
  std::vector<int32_t> words(count);
  if (count > 0) std::memcpy(words.data(), &memory[kResults], count * kWord);
  return words;
}

}  // namespace

Value Module::input(Kind kind, const std::vector<double>& lanes) {
  if (kind == Kind::Bool) return input(Kind::Int, lanes) > 0;
  const int address = next_input_;
  for (const double lane : lanes) put(memory_, std::exchange(next_input_, next_input_ + kWord), kind, lane);
  return value(b.emit(Op::MemLoad, {kind, static_cast<uint8_t>(lanes.size())}, {b.integer(8)}, address - 8));
}

Value Module::param(ir::Type type, double number) {
  put(memory_, params_.size() * kWord, type.kind, number);
  params_.push_back(number);
  return value(b.param(type, {ir::Param::Source::Scalar, static_cast<int>(params_.size())}));
}

void Module::record(Value result) {
  const Value stored = result.type().kind == Kind::Bool ? select(result, 7, 3, Kind::Int) : result;
  b.emit(Op::MemStore, ir::kVoid, {b.integer(kResults), stored.id},
         static_cast<int>(recorded_.size()) * kWord);
  recorded_.insert(recorded_.end(), stored.type().lanes, result.id);
}

void Module::discard(Value result) { b.emit(Op::MemStore, ir::kVoid, {b.integer(kDiscarded), result.id}); }

std::vector<int32_t> Module::run_in_node() {
  EXPECT_EQ(validate(fn), "");
  Addresses addresses{.params = {}, .scratch = kScratch};
  for (int i = 0; i < std::ssize(params_); ++i) addresses.params.push_back(i * kWord);

  const std::string stem = testing::TempDir() + "lockstep-" + std::to_string(getpid());
  std::string image(memory_.begin(), memory_.end());
  std::ofstream(stem + ".wasm", std::ios::binary) << print(fn, addresses);
  std::ofstream(stem + ".memory", std::ios::binary) << image;
  std::string command = "node tests/native/wasm/run_module.js '" + stem + ".wasm' '" + stem + ".memory'";
  for (const int argument : kArguments) command += " " + std::to_string(argument);
  EXPECT_EQ(std::system(command.c_str()), 0);
  std::ifstream(stem + ".memory", std::ios::binary).read(image.data(), std::ssize(image));
  for (const char* extension : {".wasm", ".memory"}) std::filesystem::remove(stem + extension);
  return results_in({image.begin(), image.end()}, recorded_.size());
}

void Module::expect_as_interpreted() {
  const std::vector<int32_t> got = run_in_node();
  ir::Interpreter interpreter(fn, {.inputs = {}, .memory = memory_, .params = params_});
  interpreter.run(kArguments[0], kArguments[1], kArguments[2], kArguments[3]);
  const std::vector<int32_t> want = results_in(interpreter.environment().memory, recorded_.size());
  ASSERT_FALSE(want.empty());
  for (size_t i = 0; i < want.size(); ++i) {
    const ir::Inst& inst = fn[recorded_[i]];
    const auto x = std::bit_cast<float>(got[i]);
    const auto y = std::bit_cast<float>(want[i]);
    if (inst.type.kind == Kind::Float && (x == y || (std::isnan(x) && std::isnan(y)))) continue;
    ASSERT_EQ(got[i], want[i]) << "word " << i << ", of " << name_of(inst.op) << " " << type_text(inst.type);
  }
}

}  // namespace lockstep::wasm
