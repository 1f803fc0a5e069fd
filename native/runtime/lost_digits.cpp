#include "runtime/lost_digits.h"

#include <cmath>

#include "runtime/fits.h"
#include "runtime/text.h"

namespace lockstep::runtime {
namespace {

bool loses_digits(double number) {
  return std::abs(number) > analysis::kExactFloat && std::abs(number) < analysis::kExactDouble &&
         number == std::floor(number) && static_cast<float>(number) != number;
}

Problem loss_of(const std::string& subject, double number) {
  return {.message = subject + " loses digits: as a float32, " + number_text(number) + " is " +
                     number_text(static_cast<float>(number)),
          .hint = kDigitsHint,
          .is_range_error = true};
}

bool is_narrowed(const ArrayType& type) {
  const bool is_float32 =
      type.layout.format == ir::Format::Float32 || type.layout.format == ir::Format::FloatBytes;
  return is_float32 && type.element != ir::Element::Float32;
}

}  // namespace

void require_digits_kept(double number, const std::string& subject) {
  if (loses_digits(number)) throw CallError{loss_of(subject, number)};
}

void require_digits_kept(Storage& array, Host& host, const std::string& subject) {
  const ir::Layout& layout = array.type().layout;
  ir::Layout dense = {.rank = layout.rank, .shape = layout.shape};
  int count = 1;
  for (int axis = layout.rank - 1; axis >= 0; count *= layout.shape[axis--]) dense.strides[axis] = count;
  const HostRef cells(host, host.new_cells(ir::Element::Float64, count));
  array.is_argument() ? host.pack_cells(array.mirror(), *cells)
                      : host.copy(array.mirror(), layout, *cells, dense);
  for_each_cell(host, *cells, count, [&](double number) { require_digits_kept(number, subject); });
}

void look_for_lost_digits(const compile::Compiled& compiled, const Request& request, Backend& backend,
                          bool is_an_error) {
  for (size_t i = 0; i < request.inputs.size(); ++i) {
    const Argument& input = request[i];
    const auto subject = [&] { return request.role_of(i) + (" '" + compiled.input_names[i] + "'"); };
    if (input.kind == ir::Input::Kind::Number && loses_digits(input.value) &&
        !(is_whole(input.value) && backend.target().has_integers())) {
      if (is_an_error) throw CallError{loss_of(subject(), input.value)};
      backend.host.warn(loss_of(subject(), input.value));
    }
    if (!is_an_error || !input.is_array() || !compiled.reads(i) || !is_narrowed(input.type())) continue;
    // Whole numbers that a device computed were checked there.
    if (!input.storage->is_argument() && ir::is_integer(input.type().element)) continue;
    const Host::Subject named(backend.host, request.role_of(i), compiled.input_names[i]);
    require_digits_kept(*input.storage, backend.host, subject());
  }
}

}  // namespace lockstep::runtime
