#include "arrays/totals.h"

#include <cmath>

#include "arrays/reduce.h"

namespace lockstep::arrays {
namespace {

using ir::Fold;

bool has_index(Fold fold) { return fold == Fold::ArgMin || fold == Fold::ArgMax; }

void give(runtime::Pending& pending, double number) { pending.results.emplace_back().number = number; }

/// Gives `count` numbers that lie together in a list.
class Copying final : public runtime::Completion {
 public:
  Copying(runtime::Storage& list, int first, int count)
      : host_(list.backend()->host), first_(first), count_(count) {
    tickets.emplace_back(list);
  }

  void complete(runtime::Pending& pending) override {
    for (int i = 0; i < count_; ++i)
      give(pending, host_.get(*tickets.front().cells(pending.visit), first_ + i));
  }

 private:
  runtime::Host& host_;
  int first_;
  int count_;
};

/// Joins the lanes that `passes::remember_cells` describes, in doubles.
class Joining final : public runtime::Completion {
 public:
  Joining(runtime::Storage& lanes, const compile::Compiled& compiled, const ir::Grid& grid, Fold fold)
      : host_(lanes.backend()->host),
        layout_(lanes.type().layout),
        schedule_(compiled.sweep->schedule),
        components_(compiled.cell_components),
        size_(grid.size),
        fold_(fold) {
    tickets.emplace_back(lanes);
  }

  void complete(runtime::Pending& pending) override {
    const runtime::HostValue cells = *tickets.front().cells(pending.visit);
    for (int outer = 0; outer < layout_.shape[0]; ++outer) {
      for (int inner = 0; inner < layout_.shape[1]; ++inner) {
        const int position = outer * layout_.strides[0] + inner * layout_.strides[1];
        const double value = host_.get(cells, position);
        const double second = layout_.rank > 2 ? host_.get(cells, position + 1) : 0;
        if (fold_ == Fold::Sum) {
          sum_ += value + (std::isfinite(second) ? second : 0);
        } else {
          consider(value, index_of(inner, outer, static_cast<int>(second)));
        }
      }
    }
    give(pending, fold_ == Fold::Sum ? sum_ : best_);
    if (!has_index(fold_)) return;
    give(pending, index_);
    give(pending, components_);
  }

 private:
  [[nodiscard]] double index_of(int inner, int outer, int position) const {
    std::array<int, 3> cell = {};
    cell[schedule_.axis()] = position / components_;
    cell[schedule_.lane_axes()[0]] = inner;
    cell[schedule_.lane_axes()[1]] = outer;
    return ((1.0 * cell[2] * size_[1] + cell[1]) * size_[0] + cell[0]) * components_ + position % components_;
  }

  // NaN beats any number, and the first of equals wins.
  void consider(double value, double index) {
    const bool is_least = fold_ == Fold::Min || fold_ == Fold::ArgMin;
    const auto beats = [&](double a, double b) {
      return (is_least ? a < b : a > b) || (std::isnan(a) && !std::isnan(b));
    };
    if (index_ >= 0 && !beats(value, best_) && (beats(best_, value) || index > index_)) return;
    best_ = value;
    index_ = index;
  }

  runtime::Host& host_;
  ir::Layout layout_;
  ir::Schedule schedule_;
  int components_;
  std::array<int, 3> size_;
  Fold fold_;
  double sum_ = 0;
  double best_ = 0;
  double index_ = -1;
};

Method reduction_for(Fold fold) {
  switch (fold) {
    case Fold::Min: return Method::Min;
    case Fold::Max: return Method::Max;
    case Fold::ArgMin: return Method::ArgMin;
    case Fold::ArgMax: return Method::ArgMax;
    default: return Method::Sum;
  }
}

}  // namespace

void total_cells(BuiltinForms& forms, const runtime::Argument& output, const compile::Compiled& compiled,
                 const ir::Grid& grid, Fold fold, runtime::Pending& pending) {
  Builtins builtins(forms, pending);
  const View view = Array::of(output).view;
  const int components = compiled.cell_components;
  if (compiled.sweep && compiled.sweep->is_folded) {
    if (fold != Fold::Last)
      return pending.add(std::make_unique<Joining>(*output.storage, compiled, grid, fold));
    return pending.add(
        std::make_unique<Copying>(*output.storage, view.position_of(view.cells() - components), components));
  }

  const Array cells = builtins.copy_of(Operand::like(output), Array::of(output).type());
  if (fold == Fold::Last) {
    const Array copy =
        builtins.copy_of(Array{cells.storage, list_of(components, view.cells() - components)}, cells.type());
    return pending.add(std::make_unique<Copying>(*copy.storage, 0, components));
  }
  reduce_to_numbers(builtins, cells, reduction_for(fold));
  if (has_index(fold)) give(pending, components);
}

}  // namespace lockstep::arrays
