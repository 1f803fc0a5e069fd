#include "runtime/specialiser.h"

#include <algorithm>
#include <cmath>

#include "runtime/fits.h"

namespace lockstep::runtime {
namespace {

using Kind = ir::Input::Kind;
using Numbers = ir::Input::Numbers;
using analysis::kIntMax;
using analysis::kIntMin;
using analysis::kUintMax;

/// The product of two of these still fits an int32, with room for a sum.
constexpr double kMaxSmall = 32767;

/// A smaller number may well equal an extent by chance.
constexpr double kMinSize = 64;

/// A scalar that is now whole and now not keeps a form for each, until a kernel has this many.
constexpr int kFormsBeforeAny = 4;

ir::Input number(Numbers numbers) {
  ir::Input input;
  input.numbers = numbers;
  return input;
}

ir::Input whole(double min, double max, bool aligned = false) {
  ir::Input input = number(Numbers::Whole);
  input.min = min;
  input.max = max;
  input.aligned = aligned;
  return input;
}

ir::Input tightest_class(double value) {
  if (std::abs(value) <= kMaxSmall) return whole(value < 0 ? -kMaxSmall : 0, kMaxSmall);
  return value <= kIntMax ? whole(kIntMin, kIntMax) : whole(0, kUintMax);
}

ir::Input constant(double value) {
  ir::Input input = is_whole(value) ? whole(value, value, is_aligned(value)) : number(Numbers::Fraction);
  input.value = value;
  return input;
}

/// Whether `value` is an extent that `signature` compiles in, or a side of a matrix laid flat in a list.
bool is_size(double value, const ir::Signature& signature) {
  if (value < kMinSize) return false;
  const auto is_among = [value](const int* extents, int rank) {
    return std::find(extents, extents + rank, value) != extents + rank ||
           (rank == 1 && *extents >= value * kMinSize && std::fmod(*extents, value) == 0);
  };
  if (!signature.grid.dynamic && is_among(signature.grid.size.data(), signature.grid.rank)) return true;
  return std::ranges::any_of(signature.inputs, [&](const ir::Input& input) {
    return !input.dynamic_shape && is_among(input.layout.shape.data(), input.layout.rank);
  });
}

/// A view of part of a buffer may have any offset on the next call, which must not cost a compile.
bool is_part(const Argument& view) {
  int64_t cells = 1;
  for (const int extent : view.type().shape()) cells *= extent;
  return cells < view.storage->type().layout.shape[0];
}

}  // namespace

Specialiser Specialiser::narrowest(Settings settings, const ir::Target& target) {
  settings.dynamic_arguments = settings.dynamic_output = false;
  return {settings, target};
}

ir::Signature Specialiser::specialise(const Request& request) {
  const size_t count = request.inputs.size();
  const auto arguments = static_cast<size_t>(request.argument_count);
  arguments_.resize(std::max(arguments_.size(), arguments));
  constants_.resize(count - arguments);

  ir::Signature signature{.inputs = std::vector<ir::Input>(count),
                          .grid = grid(request.grid),
                          .graphical = settings_.graphical,
                          .check_bounds = settings_.check_bounds,
                          .loop_max_iterations = settings_.loop_max_iterations,
                          .is_double = settings_.is_double(),
                          .check_precision = settings_.check_precision};
  // Arrays come first, because a scalar may be the size of one.
  for (size_t i = 0; i < count; ++i) {
    if (!request[i].is_array()) continue;
    signature.inputs[i] = i < arguments ? array(request[i], arguments_[i], settings_.dynamic_arguments)
                                        : array(request[i], constants_[i - arguments], false);
  }
  for (size_t i = 0; i < count; ++i) {
    const Argument& argument = request[i];
    ir::Input& input = signature.inputs[i];
    if (argument.kind == Kind::Number || argument.kind == Kind::Boolean) {
      if (i >= arguments) {
        input = constant(argument.value);
      } else {
        input =
            argument.kind == Kind::Number ? scalar(argument.value, arguments_[i], signature) : whole(0, 1);
      }
    }
    input.kind = argument.kind;
  }
  ++signatures_;
  return signature;
}

bool Specialiser::narrow_divisor(ir::Input& input, double value) {
  if (input.kind != Kind::Number || input.min == input.max) return false;
  if (!is_whole(value) || value < 1 || value > analysis::kExactFloat) return false;
  input = whole(1, value <= kMaxSmall ? kMaxSmall : analysis::kExactFloat, is_aligned(value));
  input.is_divisor = true;
  input.power_of_two = is_power_of_two(value);
  return true;
}

ir::Grid Specialiser::grid(const ir::Grid& wanted) {
  const bool changed = grid_ && (grid_->dynamic || grid_->size != wanted.size);
  grid_ = ir::Grid{wanted.rank, wanted.size, settings_.dynamic_output || changed};
  return *grid_;
}

ir::Input Specialiser::array(const Argument& argument, History& history, bool starts_dynamic) const {
  const ArrayType& type = argument.type();
  const ir::Layout& layout = type.layout;
  const NumberClass& elements = class_of(type.element);
  ir::Input input = number(elements.numbers);
  input.min = elements.min;
  input.max = elements.max;
  input.layout = layout;
  input.texture = type.texture;
  input.element = type.element;
  input.vector_cells = type.vector_cells;
  input.ragged = type.ragged;
  input.is_view = argument.view != nullptr;

  std::optional<ir::Input>& earlier = history.arrays[layout.rank - 1];
  history.changed_shape |= earlier && !same_size(*earlier, type);
  history.was_resident |= !argument.storage->is_argument();
  history.was_unaligned |= input.is_view && (is_part(argument) || !strides_fit(layout, layout, true));
  earlier = input;

  const bool is_one_vector = input.vector_cells && layout.rank == 1;
  input.aligned = input.is_view && !history.was_unaligned;
  input.dynamic_shape = (starts_dynamic || history.changed_shape) && !is_one_vector;

  // Any other array is compiled as resident, so that one form serves it wherever it lives.
  input.may_be_uniforms = target_.dialect().is_gpu && !assumes_nothing_ && !history.was_resident &&
                          !input.dynamic_shape && layout.format != ir::Format::Unorm8 &&
                          ir::padded_length(layout) > 0 &&
                          ir::padded_length(layout) <= int64_t{target_.max_uniform_vectors} * ir::kLanes;
  return input;
}

ir::Input Specialiser::scalar(double value, History& history, const ir::Signature& sizes) const {
  if (!is_whole(value)) {
    history.was_fraction = true;
  } else if (!history.whole) {
    // A size is compiled in along with its array's shape, and like that shape is given up once it changes.
    history.whole_is_size = is_size(value, sizes);
    history.whole = history.whole_is_size ? whole(value, value, is_aligned(value)) : tightest_class(value);
  } else if (!scalar_fits(*history.whole, value)) {
    const bool all_are_ints = value <= kIntMax && history.whole->max <= kIntMax;
    if (history.whole_is_size) {
      history.whole = tightest_class(value);
    } else {
      history.whole = all_are_ints ? whole(kIntMin, kIntMax) : number(Numbers::Any);
    }
    history.whole_is_size = false;
  }

  if (assumes_nothing_ || (history.whole && history.was_fraction && signatures_ >= kFormsBeforeAny)) {
    history.whole = number(Numbers::Any);
  }
  const bool has_class = history.whole && scalar_fits(*history.whole, value);
  return has_class ? *history.whole : number(Numbers::Fraction);
}

}  // namespace lockstep::runtime
