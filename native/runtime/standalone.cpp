#include "runtime/standalone.h"

#include "runtime/heap.h"

namespace lockstep::runtime {
namespace {

class PlannedBuffer final : public Buffer {
 public:
  PlannedBuffer(const ArrayType& type, int address) : Buffer(type), address_(address) {}
  [[nodiscard]] int address() const override { return address_; }

 private:
  int address_;
};

/// A backend that only hands out addresses.
class Planner final : public Backend {
 public:
  explicit Planner(Traits traits) : traits_(std::move(traits)) {}

  [[nodiscard]] const Traits& traits() const override { return traits_; }
  [[nodiscard]] int last_address() const override { return heap_.end(); }

  BufferRef allocate(const ArrayType& type, Contents /*contents*/) override {
    return std::make_shared<PlannedBuffer>(
        type, traits_.target.is_gl() ? 0 : heap_.allocate(bytes_of(type.layout)));
  }
  void upload(HostValue /*array*/, Buffer& /*buffer*/) override {}
  HostValue download(Buffer& /*buffer*/, Wait /*wait*/) override { return -1; }
  void run(Executable& /*executable*/, const Launch& /*launch*/) override {}

 private:
  std::shared_ptr<Executable> make_executable(const compile::Pass& /*pass*/) override { return nullptr; }

  Traits traits_;
  Heap heap_;
};

std::vector<Standalone::Word> words_of(std::span<const ir::Param> params, const ParamSources& sources) {
  std::vector<Standalone::Word> words;
  for (const ir::Param& param : params) words.push_back({param, value_of(param, sources)});
  return words;
}

}  // namespace

Standalone plan_standalone(Kernel& kernel, Request& request, Backend::Traits traits) {
  traits.target.max_draw_buffers = 1;
  traits.target.cuts_loops = false;
  traits.target.rounds_like_cpu = false;
  traits.target.compiles_slowly = true;
  Planner planner(std::move(traits));
  const std::unique_ptr<Form> form = kernel.standalone_form(request, planner);
  const compile::Compiled& compiled = form->compiled();
  Standalone plan;

  std::vector<Binding> inputs(request.inputs.size());
  for (size_t i = 0; i < inputs.size(); ++i) {
    plan.inputs.push_back({kernel.name_of(i, request), std::nullopt});
    if (!request.inputs[i].is_array()) continue;
    if (request.inputs[i].is_view) {
      throw syntax::Diagnostic{"An exported kernel cannot take a device array, as '" + plan.inputs[i].name +
                               "' is"};
    }
    inputs[i].buffer = planner.allocate(request.inputs[i].type, Backend::Contents::Any);
    plan.inputs[i].type = request.inputs[i].type;
    plan.inputs[i].address = inputs[i].buffer->address();
  }

  std::vector<BufferRef> outputs;
  for (const ArrayType& type : form->output_types(request.grid)) {
    outputs.push_back(planner.allocate(type, Backend::Contents::Any));
    plan.outputs.push_back({compiled.outputs[plan.outputs.size()].name, type, outputs.back()->address()});
  }

  for (const compile::Pass& pass : compiled.passes) {
    const int target_width = outputs[pass.outputs.front()]->type.layout.texture_width;
    const ParamSources sources{request, inputs, outputs, target_width, planner.last_address()};
    plan.passes.push_back({pass, words_of(pass.floats, sources), words_of(pass.ints, sources),
                           compile::tile_counts(pass, request.grid)});
  }
  plan.memory_pages = Heap::pages_for(planner.last_address());
  return plan;
}

}  // namespace lockstep::runtime
