#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "base/errors.h"
#include "ir/element.h"
#include "ir/layout.h"

namespace lockstep::runtime {

/// Names a JavaScript value. Bulk data moves between those and a backend directly, never through our heap,
/// which cannot shrink. A negative one is the caller's own, and is good only until the shim's call into the
/// module returns. A positive one is ours until we release it.
using HostValue = int;
inline constexpr HostValue kNoHostValue = 0;

/// What the runtime needs of JavaScript. An *argument* is an array in any form that a user may pass, and
/// reading one throws a JavaScript error at a bad item. *Cells* are one flat typed array.
class Host {
 public:
  Host() = default;
  Host(const Host&) = delete;
  Host& operator=(const Host&) = delete;
  virtual ~Host() = default;

  virtual HostValue new_cells(ir::Element element, int length) = 0;
  virtual void release(HostValue value) = 0;

  /// Writes an argument to `words`, which has room for `padded_length(layout)` of them.
  virtual void pack_words(HostValue argument, const ir::Layout& layout, int32_t* words) = 0;

  /// Writes an argument to `cells`, row-major and with no padding.
  virtual void pack_cells(HostValue argument, HostValue cells) = 0;

  /// Throws if the rows of an argument differ in length.
  virtual void check_rows(HostValue argument) = 0;

  /// What a value that no kernel can use is: "a string".
  virtual std::string describe(HostValue value) = 0;

  virtual double get(HostValue cells, int position) = 0;
  virtual void set(HostValue cells, int position, double value) = 0;

  /// Items `first + i * stride` of cells, or of an argument with one axis.
  virtual void get_all(HostValue list, int first, int stride, std::span<double> numbers) = 0;

  /// Between two layouts of one shape.
  virtual void copy(HostValue from, const ir::Layout& from_layout, HostValue to,
                    const ir::Layout& to_layout) = 0;

  /// The position of the first element that is not 0, padding aside, or -1.
  virtual int find_nonzero(HostValue cells, const ir::Layout& layout) = 0;

  /// Tells the user of the kernel in hand. Of the warnings with one hint, each kernel gives only the first.
  virtual void warn(const Problem& problem) = 0;

  /// While it lives, an error at a bad item calls the array so: "Argument 'weights'".
  class Subject {
   public:
    Subject(Host& host, const char* role, const std::string& name) : role(role), name(name), host_(host) {
      host.subject_ = this;
    }
    Subject(const Subject&) = delete;
    Subject& operator=(const Subject&) = delete;
    ~Subject() { host_.subject_ = nullptr; }

    const char* const role;
    const std::string& name;

   private:
    Host& host_;
  };

  [[nodiscard]] std::string subject() const {
    return subject_ == nullptr ? "The array" : subject_->role + (" '" + subject_->name + "'");
  }

 private:
  const Subject* subject_ = nullptr;
};

/// Cells pass through our heap this many at a time, so that it does not grow with the job.
inline constexpr int kCellsAtOnce = 1 << 14;

/// Calls `visit(number)` on each of the first `count` of `cells`.
template <typename Visit>
void for_each_cell(Host& host, HostValue cells, int count, const Visit& visit) {
  std::vector<double> numbers;
  for (int first = 0; first < count; first += kCellsAtOnce) {
    numbers.resize(std::min(count - first, kCellsAtOnce));
    host.get_all(cells, first, 1, numbers);
    for (const double number : numbers) visit(number);
  }
}

/// A host value that is released with its holder, unless it was only borrowed.
class HostRef {
 public:
  HostRef() = default;
  HostRef(Host& owner, HostValue value) : owner_(&owner), value_(value) {}
  static HostRef borrow(HostValue value) {
    HostRef ref;
    ref.value_ = value;
    return ref;
  }

  HostRef(HostRef&& other) noexcept
      : owner_(std::exchange(other.owner_, nullptr)), value_(std::exchange(other.value_, kNoHostValue)) {}
  HostRef& operator=(HostRef other) noexcept {
    std::swap(owner_, other.owner_);
    std::swap(value_, other.value_);
    return *this;
  }
  ~HostRef() {
    if (owner_ != nullptr) owner_->release(value_);
  }

  HostValue operator*() const { return value_; }
  explicit operator bool() const { return value_ != kNoHostValue; }

  /// Leaves the releasing to the caller.
  HostValue hand_over() {
    owner_ = nullptr;
    return value_;
  }

 private:
  Host* owner_ = nullptr;
  HostValue value_ = kNoHostValue;
};

}  // namespace lockstep::runtime
