#include "runtime/verify.h"

#include <algorithm>
#include <cmath>

#include "lower/lower.h"
#include "runtime/launch.h"
#include "runtime/specialiser.h"
#include "runtime/sweep.h"
#include "runtime/text.h"

namespace lockstep::runtime {
namespace {

using Cell = std::array<int, 3>;

/// Every cell of a small grid. Of a large one: both ends, and a spread that follows no row or column.
std::vector<Cell> sample(const ir::Grid& grid) {
  constexpr double kGoldenRatio = 0.6180339887498949;
  const auto [width, height, depth] = grid.size;
  const int cells = width * height * depth;
  std::vector<Cell> chosen;
  for (int i = 0; i < std::min(cells, kVerifiedCells); ++i) {
    int index = cells <= kVerifiedCells ? i : static_cast<int>(std::fmod(i * kGoldenRatio, 1) * cells);
    if (cells > kVerifiedCells && i == kVerifiedCells - 1) index = cells - 1;
    chosen.push_back({index % width, index / width % height, index / width / height});
  }
  return chosen;
}

Band tile_of(const Cell& cell, const compile::Routine& routine, const ir::Grid& grid) {
  // At width 1 a tile is one cell, or the cells of one packed vector.
  const int cells_in_tile = compile::tile_counts(routine, grid)[0] == grid.size[0] ? 1 : ir::kLanes;
  return {cell[0] / cells_in_tile, cell[2] * grid.size[1] + cell[1], 1, 1};
}

int position_of(const Cell& cell, int rank, const ir::Layout& layout) {
  int position = 0;
  for (int axis = 0; axis < rank; ++axis) position += cell[rank - 1 - axis] * layout.strides[axis];
  return position;
}

bool agree(double got, double expected, ir::Element element, const ir::Target& target) {
  if (got == expected) return true;
  if (std::isnan(expected)) return std::isnan(got) || !target.has_integers();  // WebGL1 has no NaN
  if (element == ir::Element::Pixel) return std::abs(got - expected) <= 1;     // a byte, rounded either way
  return !ir::is_integer(element) && std::isfinite(expected) &&
         std::abs(got - expected) <= kVerifyTolerance * std::max(1.0, std::abs(expected));
}

/// The model runs only when the call is finished, on copies that were taken when it was submitted. Its
/// tickets are for the outputs, and then for the inputs that only the backend has.
class Verification final : public Completion {
 public:
  Verification(FormRef form, const Request& request, std::span<const Argument> outputs, Backend& reference,
               ir::Precision precision)
      : form_(std::move(form)), inputs_(request.inputs.size()), request_(request) {
    for (const Argument& output : outputs) tickets.emplace_back(*output.storage);
    for (size_t i = 0; i < inputs_.size(); ++i) {
      const Argument& input = request[i];
      pointers_.push_back(&inputs_[i]);
      inputs_[i] = {input.kind, input.value};
      if (!input.is_array()) continue;
      const bool is_argument = input.storage->is_argument();
      inputs_[i] = moved_to(reference, input,
                            HostRef::borrow(is_argument ? input.storage->mirror() : kNoHostValue), precision);
      inputs_[i].storage->settle_on(reference, precision);
      if (is_argument) continue;
      tickets.emplace_back(*input.storage);
      awaited_.push_back(i);
    }
    request_.inputs = pointers_;
  }

  /// Compiles the model, and copies the caller's arrays that it reads.
  void set_model(const lower::Program& program, const Settings& settings, Backend& reference) {
    ir::Signature signature = Specialiser::narrowest(settings, reference.target()).specialise(request_);
    for (size_t i = 0; i < inputs_.size(); ++i) {
      signature.inputs[i].constant_name = form_->signature().inputs[i].constant_name;
    }
    model_.emplace(lower::lower(program, signature), options_for(settings), reference);
    for (size_t i = 0; i < inputs_.size(); ++i) {
      if (model_->compiled().reads(i) && inputs_[i].storage->is_argument()) inputs_[i].storage->buffer();
    }
  }

  void complete(Pending& pending) override {
    const size_t output_count = tickets.size() - awaited_.size();
    for (size_t i = 0; i < awaited_.size(); ++i) {
      inputs_[awaited_[i]].storage->offer_mirror(std::move(tickets[output_count + i].cells(pending.visit)),
                                                 0);
    }
    const std::vector<Cell> cells = sample(request_.grid);
    std::vector<Argument> expected(output_count);
    allocate_outputs(*model_, request_.grid, expected);
    if (model_->compiled().sweep) {
      launch_sweep(*model_, request_, expected);  // a cell needs all those before it
    } else {
      const compile::Routine& routine = model_->compiled().routines.front();
      for (const Cell& cell : cells)
        launch_routine(*model_, 0, request_, expected, Part{tile_of(cell, routine, request_.grid)});
    }
    for (size_t i = 0; i < output_count; ++i)
      compare(form_->compiled().outputs[i], *tickets[i].cells(pending.visit), *expected[i].storage, cells);
    form_->is_verified = true;
  }

 private:
  void compare(const compile::Output& output, HostValue values, Storage& model,
               std::span<const Cell> cells) const {
    const Backend& backend = form_->backend();
    for (const Cell& cell : cells) {
      const int first = position_of(cell, request_.grid.rank, model.type().layout);
      for (int position = first; position < first + output.components; ++position) {
        const double got = backend.host.get(values, position);
        const double expected = backend.host.get(model.mirror(), position);
        if (agree(got, expected, output.element, backend.target())) continue;
        throw DeviceError{
            {.message = "verification failed at cell " + cell_text(cell, request_.grid) +
                        (output.name.empty() ? "" : " of '" + output.name + "'") + ": " +
                        backend.traits().renderer + " gave " + number_text(got) + ", and the CPU gave " +
                        number_text(expected),
             .hint = "unless the kernel magnifies rounding errors, this driver is at fault; use mode 'cpu'"}};
      }
    }
  }

  FormRef form_;
  std::optional<Form> model_;
  std::vector<Argument> inputs_;
  std::vector<const Argument*> pointers_;
  std::vector<size_t> awaited_;  ///< the inputs that come by ticket
  Request request_;
};

}  // namespace

void verify(const FormRef& form, const lower::Program& program, Settings settings, const Request& request,
            std::span<const Argument> outputs, Backend& reference, Pending& pending) {
  settings.widen = false;
  settings.check_bounds = false;
  auto verification = std::make_unique<Verification>(form, request, outputs, reference, settings.precision);
  verification->set_model(program, settings, reference);
  pending.add(std::move(verification), ir::padded_length(outputs.front().type().layout));
}

}  // namespace lockstep::runtime
