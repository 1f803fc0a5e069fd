#pragma once

#include <deque>
#include <map>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "runtime/kernel.h"
#include "support/refusal.h"

namespace lockstep::runtime::testing {

inline constexpr ir::Target kWebGl2 = {
    .language = ir::Language::Glsl300, .max_texture_size = 2048, .max_draw_buffers = 4};

/// Every array is all zeros, but for `elements`. Cells are numbered from `next_value`.
class FakeHost final : public Host {
 public:
  HostValue new_cells(ir::Element /*element*/, int /*length*/) override {
    return *held.insert(next_value++).first;
  }
  void release(HostValue value) override { held.erase(value); }
  void pack_words(HostValue /*argument*/, const ir::Layout& /*layout*/, int32_t* /*words*/) override {
    ++packs;
  }
  void pack_cells(HostValue /*argument*/, HostValue /*cells*/) override { ++packs; }
  void check_rows(HostValue /*argument*/) override { checked.push_back(subject()); }
  std::string describe(HostValue /*value*/) override { return "a string"; }
  void warn(const Problem& problem) override { warnings.push_back(problem.message); }
  double get(HostValue cells, int position) override { return elements[{cells, position}]; }
  void set(HostValue cells, int position, double value) override { elements[{cells, position}] = value; }

  void get_all(HostValue list, int first, int stride, std::span<double> numbers) override {
    for (int i = 0; i < std::ssize(numbers); ++i) numbers[i] = get(list, first + i * stride);
  }

  void copy(HostValue from, const ir::Layout& /*from_layout*/, HostValue to,
            const ir::Layout& /*to_layout*/) override {
    copies.emplace_back(from, to);
  }

  int find_nonzero(HostValue cells, const ir::Layout& /*layout*/) override {
    for (const auto& [key, value] : elements) {
      if (key.first == cells && value != 0) return key.second;
    }
    return -1;
  }

  HostValue next_value = 100;
  std::map<std::pair<HostValue, int>, double> elements;
  std::set<HostValue> held;
  std::vector<std::string> checked;
  std::vector<std::string> warnings;
  std::vector<std::pair<HostValue, HostValue>> copies;
  int packs = 0;
};

/// Compiles each kernel, runs nothing, and notes what it is asked to do.
class FakeBackend final : public Backend, private Mover {
 public:
  FakeBackend(const ir::Target& target, Host& host) : Backend(host) {
    traits_ = {.target = target, .renderer = "Fake GPU"};
  }

  void probe_loops() override {
    ++probes;
    traits_.target.cuts_loops = really_cuts_loops;
  }

  BufferRef allocate(const ArrayType& type, Contents /*contents*/) override {
    most_buffers = std::max(most_buffers, live_buffers + 1);
    return std::make_shared<FakeBuffer>(type, *this);
  }

  void upload(HostValue array, Buffer& /*buffer*/) override { uploads.push_back(array); }

  HostRef download(Buffer& /*buffer*/, HostValue /*spare*/) override {
    ++waits;
    return {host, host.new_cells({}, 0)};
  }

  std::unique_ptr<Transfer> start_download(Buffer& /*buffer*/) override {
    return std::make_unique<FakeTransfer>(HostRef(host, host.new_cells({}, 0)));
  }

  void run(Executable& /*executable*/, const Launch& launch) override {
    ints.push_back(launch.ints);
    cell_cost = launch.cell_cost;
    cells += launch.grid.size[0];
    to_host.push_back(launch.to_host);
  }

  Mover& mover() override { return *this; }

  bool really_cuts_loops = false;
  int losses = 0;

  int probes = 0;
  int loads = 0;
  int waits = 0;
  int entries = 0;
  int live_buffers = 0;
  int most_buffers = 0;
  int64_t cells = 0;  ///< computed or copied
  std::vector<HostValue> uploads;
  std::vector<Words> ints;    ///< of each run
  std::vector<bool> to_host;  ///< likewise
  double cell_cost = 0;       ///< of the latest
  std::vector<Move> moves;
  size_t most_moves = 0;  ///< at once

 private:
  class FakeBuffer final : public Buffer {
   public:
    FakeBuffer(const ArrayType& type, FakeBackend& backend)
        : Buffer(type), backend_(backend), losses_(backend.losses) {
      ++backend.live_buffers;
    }
    ~FakeBuffer() override { --backend_.live_buffers; }

    [[nodiscard]] int address() const override { return compile::kFirstBufferAddress; }
    [[nodiscard]] const char* loss() const override {
      return losses_ != backend_.losses ? "was lost with the WebGL context" : nullptr;
    }

   private:
    FakeBackend& backend_;
    int losses_;
  };

  class FakeTransfer final : public Transfer {
   public:
    explicit FakeTransfer(HostRef cells) : cells_(std::move(cells)) {}
    HostRef take() override { return std::move(cells_); }

   private:
    HostRef cells_;
  };

  void enter() override { ++entries; }

  std::shared_ptr<Executable> make_executable(const compile::Routine& routine) override {
    ++loads;
    return std::make_shared<Executable>(routine.code);
  }

  void copy(const Buffer& /*source*/, Buffer& /*target*/, int /*first*/, int count) override {
    cells += count;
  }

  void scatter(const Buffer& /*source*/, Buffer& /*target*/, std::span<const Move> some) override {
    most_moves = std::max(most_moves, some.size());
    moves.insert(moves.end(), some.begin(), some.end());
  }
};

inline Argument number(double value) { return {ir::Input::Kind::Number, value}; }

/// A user's array, which the host knows as `value`.
inline Argument host_array(const std::vector<int>& shape, ir::Element element = ir::Element::Any,
                           HostValue value = -1) {
  ArrayType type{.layout = {.rank = static_cast<int>(shape.size())}, .element = element};
  std::ranges::copy(shape, type.layout.shape.begin());
  return Argument::of(std::make_shared<Storage>(HostRef::borrow(value), type));
}

/// A Request that owns its inputs. The last `constants` of them are constants.
class OwnRequest {
 public:
  template <typename... Inputs>
  explicit OwnRequest(Inputs... inputs) {
    (pointers_.push_back(&inputs_.emplace_back(std::move(inputs))), ...);
    request = {pointers_, static_cast<int>(pointers_.size()), {1, {4, 1, 1}}};
  }

  OwnRequest&& on(const ir::Grid& grid) && {
    request.grid = grid;
    return std::move(*this);
  }

  OwnRequest&& with_constants(int constants) && {
    request.argument_count -= constants;
    return std::move(*this);
  }

  Request request;

 private:
  std::deque<Argument> inputs_;
  std::vector<const Argument*> pointers_;
};

}  // namespace lockstep::runtime::testing
