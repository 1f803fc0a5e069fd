#include "graph/fusion.h"

#include <algorithm>

#include "compile/fuse.h"
#include "runtime/launch.h"
#include "runtime/lost_digits.h"

namespace lockstep::graph {
namespace {

using runtime::Argument;
using Inputs = std::span<const Argument* const>;

constexpr size_t kMostForms = 8;

bool is_plain(const runtime::Settings& settings) {
  return !settings.check_bounds && !settings.verify && !settings.graphical && !settings.check_precision &&
         settings.precision == ir::Precision::Single && settings.widen && settings.loop_max_iterations == 0 &&
         settings.cell_type == compile::CellType::Float;
}

/// What a kernel would be told of a link's result, which has no buffer.
Argument stand_in(const ir::Grid& grid, runtime::Backend& backend) {
  const compile::Output floats{.format = backend.target().format_of(ir::Element::Float32)};
  const runtime::ArrayType type{compile::layout_of(floats, grid),
                                compile::texture_of(floats, grid, backend.target()), floats.element};
  return Argument::of(std::make_shared<runtime::Storage>(backend, type, nullptr));
}

}  // namespace

bool Fusion::may_join(const runtime::Kernel& producer, const runtime::Kernel& consumer) {
  return &producer.backend() == &consumer.backend() && is_plain(producer.settings()) &&
         is_plain(consumer.settings());
}

int Fusion::submit(Inputs inputs, Argument& output, runtime::Pending& pending) {
  runtime::Backend& backend = links[0].kernel->backend();
  const auto is_elsewhere = [&](const Argument* input) {
    return input->storage && !links[0].kernel->can_read(*input->storage);
  };
  if (std::ranges::any_of(inputs, is_elsewhere)) return 0;
  pending.visit.go_to(backend);
  Fused fused;
  try {
    check(inputs);
    fused = fused_for(inputs);
  } catch (const Problem&) {
    return 0;
  }
  if (!fused.form) return 0;
  const runtime::Request request = request_of(inputs, fused);
  runtime::look_for_lost_digits(fused.form->compiled(), request, backend, false);
  runtime::launch(*fused.form, request, {&output, 1});
  return fused.link_count;
}

runtime::Request Fusion::request_of(Inputs inputs, const Fused& fused) const {
  return {inputs.first(fused.input_count), static_cast<int>(fused.input_count), grid};
}

void Fusion::check(Inputs inputs) const {
  for (const Link& link : links) {
    link.kernel->check({inputs.first(link.input_count), link.argument_count, grid});
    inputs = inputs.subspan(link.input_count);
  }
}

Fusion::Fused Fusion::fused_for(Inputs inputs) {
  for (const Fused& fused : forms_) {
    if (fused.form->fits(request_of(inputs, fused))) return fused;
  }
  is_hopeless_ = true;  // so that it stays so if the compiler throws
  if (forms_.size() == kMostForms) return {};
  const Fused fused = make_form(inputs);
  if (!fused.form || fused.form->compiled().may_fault) return {};
  is_hopeless_ = false;
  return forms_.emplace_back(fused);
}

Fusion::Fused Fusion::make_form(Inputs inputs) const {
  runtime::Backend& backend = links[0].kernel->backend();
  const Argument result = stand_in(grid, backend);
  ir::Function whole;
  Fused fused;
  for (const Link& link : links) {
    const Inputs given = inputs.subspan(fused.input_count, link.input_count);
    std::vector<const Argument*> own(given.begin(), given.end());
    for (const int input : link.takes) own[input] = &result;
    std::optional<ir::Function> fn =
        compile::made_fusible(link.kernel->specialise({own, link.argument_count, grid}));
    if (!fn || (fused.link_count > 0 && !compile::fuse(whole, *fn, link.takes))) break;
    if (fused.link_count++ == 0) whole = std::move(*fn);
    fused.input_count += link.input_count;
  }
  if (fused.link_count < 2) return {};
  whole.signature.grid = grid;
  fused.form = std::make_shared<runtime::Form>(std::move(whole), compile::Options{}, backend);
  return fused;
}

}  // namespace lockstep::graph
