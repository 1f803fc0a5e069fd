#pragma once

#include <map>
#include <string>
#include <utility>
#include <vector>

#include "runtime/kernel.h"
#include "support/refusal.h"

namespace lockstep::runtime::testing {

inline constexpr ir::Target kWebGl2 = {
    .language = ir::Language::Glsl300, .max_texture_size = 2048, .max_draw_buffers = 4};

/// Answers for arrays that were read back: they are all zeros, but for `elements`.
class FakeHost final : public Host {
 public:
  void copy(HostValue /*array*/, const ir::Layout& /*layout*/, int32_t* /*words*/) override { ++copies; }
  double element(HostValue array, int position) override { return elements[{array, position}]; }
  std::string describe(HostValue /*value*/) override { return "a string"; }

  int find_nonzero(HostValue array, const ir::Layout& /*layout*/) override {
    for (const auto& [key, value] : elements) {
      if (key.first == array && value != 0) return key.second;
    }
    return -1;
  }

  std::map<std::pair<HostValue, int>, double> elements;
  int copies = 0;
};

/// Runs nothing, and counts what it is asked to do. Downloads are numbered from `next_download`.
class FakeBackend final : public Backend {
 public:
  explicit FakeBackend(const ir::Target& target) : traits_{.target = target, .renderer = "Fake GPU"} {}

  [[nodiscard]] const Traits& traits() const override { return traits_; }

  void probe_loops() override {
    ++probes;
    traits_.target.cuts_loops = really_cuts_loops;
  }

  BufferRef allocate(const ArrayType& type, Contents /*contents*/) override {
    return std::make_shared<FakeBuffer>(type, *this);
  }

  void upload(HostValue array, Buffer& /*buffer*/) override { uploads.push_back(array); }
  HostValue download(Buffer& /*buffer*/, Wait /*wait*/) override { return next_download++; }
  void run(Executable& /*executable*/, const Launch& launch) override {
    ints.push_back(launch.ints);
    cell_cost = launch.cell_cost;
  }

  bool really_cuts_loops = false;
  int losses = 0;
  HostValue next_download = 100;

  int probes = 0;
  int loads = 0;
  int live_buffers = 0;
  std::vector<HostValue> uploads;
  std::vector<Words> ints;  ///< of each run
  double cell_cost = 0;     ///< of the latest

 private:
  class FakeBuffer final : public Buffer {
   public:
    FakeBuffer(const ArrayType& type, FakeBackend& backend)
        : Buffer(type), backend_(backend), losses_(backend.losses) {
      ++backend.live_buffers;
    }
    ~FakeBuffer() override { --backend_.live_buffers; }

    [[nodiscard]] int address() const override { return compile::kFirstBufferAddress; }
    [[nodiscard]] Loss loss() const override {
      return losses_ != backend_.losses ? Loss::Context : Loss::None;
    }

   private:
    FakeBackend& backend_;
    int losses_;
  };

  std::shared_ptr<Executable> make_executable(const compile::Pass& pass) override {
    ++loads;
    return std::make_shared<Executable>(pass.code);
  }

  Traits traits_;
};

inline Argument number(double value) { return {.value = value}; }

inline Argument host_array(const std::vector<int>& shape, Element element = Element::Float) {
  return {.kind = ir::Input::Kind::Array, .type = array_type(element, shape, false, kWebGl2, false)};
}

inline Argument resident(const BufferRef& buffer) {
  return {.kind = ir::Input::Kind::Array, .type = buffer->type, .buffer = buffer};
}

/// The last `constants` of `inputs` are constants. Each input's host value is its position.
inline Request request(std::vector<Argument> inputs, const ir::Grid& grid = {1, {4, 1, 1}},
                       int constants = 0) {
  for (size_t i = 0; i < inputs.size(); ++i) inputs[i].host = static_cast<HostValue>(i);
  const int arguments = static_cast<int>(inputs.size()) - constants;
  return {std::move(inputs), arguments, grid};
}

}  // namespace lockstep::runtime::testing
