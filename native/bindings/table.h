#pragma once

#include <utility>
#include <vector>

namespace lockstep::bindings {

/// Owns objects that JavaScript knows by number. Numbers are reused, so the table stays as small as its peak.
template <typename Pointer>
class Table {
 public:
  int add(Pointer item) {
    if (free_.empty()) {
      items_.push_back(std::move(item));
      return static_cast<int>(items_.size()) - 1;
    }
    const int id = free_.back();
    free_.pop_back();
    items_[id] = std::move(item);
    return id;
  }

  void remove(int id) {
    free_.push_back(id);
    items_[id] = nullptr;
  }

  const Pointer& operator[](int id) const { return items_[id]; }

 private:
  std::vector<Pointer> items_;
  std::vector<int> free_;
};

}  // namespace lockstep::bindings
