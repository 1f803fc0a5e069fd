#include "runtime/verify.h"

#include <algorithm>
#include <cmath>

#include "runtime/specialiser.h"
#include "runtime/text.h"
#include "syntax/diagnostic.h"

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

/// The same buffer, without its texture.
ArrayType on_cpu(ArrayType type, const ir::Target& cpu) {
  ir::Layout& layout = type.layout;
  if (layout.format == ir::Format::FloatBytes) layout.format = ir::Format::Float32;
  layout = ir::lay_out({layout.shape.data(), static_cast<size_t>(layout.rank)}, layout.format,
                       type.vector_cells, cpu.max_texture_size);
  return type;
}

Request moved_to(Backend& reference, const Call& call) {
  const ir::Target& cpu = reference.traits().target;
  Request request = call.request;
  for (Argument& argument : request.inputs) {
    if (argument.is_host_array()) {
      argument.type =
          array_type(argument.type.element, argument.shape(), argument.type.vector_cells, cpu, false);
    } else if (argument.buffer && &reference != &call.backend) {
      const BufferRef copy = reference.allocate(on_cpu(argument.buffer->type, cpu), Backend::Contents::Any);
      reference.upload(call.backend.download(*argument.buffer, Backend::Wait::Block), *copy);
      argument.buffer = copy;
      if (!argument.is_view) argument.type = copy->type;
      argument.type.layout.format = copy->type.layout.format;
      argument.type.layout.texture_width = argument.type.layout.texture_height = 0;
    }
  }
  return request;
}

Band tile_of(const Cell& cell, const compile::Pass& pass, const ir::Grid& grid) {
  // At width 1 a tile is one cell, or the cells of one packed vector.
  const int cells_in_tile = compile::tile_counts(pass, grid)[0] == grid.size[0] ? 1 : ir::kLanes;
  return {cell[0] / cells_in_tile, cell[2] * grid.size[1] + cell[1], 1, 1};
}

int position_of(const Cell& cell, int rank, const ir::Layout& layout) {
  int position = 0;
  for (int axis = 0; axis < rank; ++axis) position += cell[rank - 1 - axis] * layout.strides[axis];
  return position;
}

bool agree(double got, double expected, Element element, const ir::Target& target) {
  if (got == expected) return true;
  if (std::isnan(expected)) return std::isnan(got) || target.language == ir::Language::Glsl100;
  if (element == Element::Pixel) return std::abs(got - expected) <= 1;  // a byte, rounded either way
  return element == Element::Float && std::isfinite(expected) &&
         std::abs(got - expected) <= kVerifyTolerance * std::max(1.0, std::abs(expected));
}

}  // namespace

void verify(const lower::Program& program, Settings settings, Call& call, const Form& form,
            std::span<const BufferRef> outputs, Backend& reference) {
  settings.widen = false;
  settings.check_bounds = false;
  const Request request = moved_to(reference, call);
  const ir::Grid& grid = request.grid;
  ir::Signature signature = Specialiser(settings, reference.traits().target).specialise(request);
  for (size_t i = 0; i < signature.inputs.size(); ++i) {
    signature.inputs[i].constant_name = form.signature().inputs[i].constant_name;
  }
  Form model(program, std::move(signature), options_for(settings, reference.traits()), reference);

  std::vector<Binding> bindings(request.inputs.size());
  Call model_call(reference, call.host, request, bindings, call.seed);
  const std::vector<BufferRef> model_outputs = model_call.allocate_outputs(model);
  const std::vector<Cell> cells = sample(grid);
  const std::vector<compile::Pass>& passes = model.compiled().passes;
  for (size_t pass = 0; pass < passes.size(); ++pass) {
    for (const Cell& cell : cells)
      model_call.run_pass(model, pass, model_outputs, tile_of(cell, passes[pass], grid));
  }

  const Backend::Traits& traits = call.backend.traits();
  for (size_t i = 0; i < outputs.size(); ++i) {
    const compile::Output& output = form.compiled().outputs[i];
    const HostValue got_values = call.backend.download(*outputs[i], Backend::Wait::Block);
    const HostValue expected_values = reference.download(*model_outputs[i], Backend::Wait::Block);
    for (const Cell& cell : cells) {
      const int first = position_of(cell, grid.rank, outputs[i]->type.layout);
      for (int position = first; position < first + output.components; ++position) {
        const double got = call.host.element(got_values, position);
        const double expected = call.host.element(expected_values, position);
        if (agree(got, expected, outputs[i]->type.element, traits.target)) continue;
        throw syntax::Diagnostic{
            .message = "verification failed at cell " + cell_text(cell, grid) +
                       (output.name.empty() ? "" : " of '" + output.name + "'") + ": " + traits.renderer +
                       " gave " + number_text(got) + ", and the CPU gave " + number_text(expected),
            .hint = "unless the kernel magnifies rounding errors, this driver is at fault; use mode 'cpu'"};
      }
    }
  }
}

}  // namespace lockstep::runtime
