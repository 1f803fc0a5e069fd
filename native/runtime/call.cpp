#include "runtime/call.h"

namespace lockstep::runtime {

std::vector<BufferRef> Call::run(Form& form) {
  std::vector<BufferRef> outputs = allocate_outputs(form);
  for (size_t pass = 0; pass < form.compiled().passes.size(); ++pass) run_pass(form, pass, outputs);
  return outputs;
}

std::vector<BufferRef> Call::allocate_outputs(Form& form) {
  std::vector<BufferRef> outputs;
  for (const ArrayType& type : form.output_types(request.grid)) {
    outputs.push_back(backend.allocate(type, Backend::Contents::Any));
  }
  return outputs;
}

void Call::run_pass(Form& form, size_t index, std::span<const BufferRef> outputs, std::optional<Band> only) {
  const compile::Pass& pass = form.compiled().passes[index];
  Executable& executable = *form.executables()[index];
  for (size_t input = 0; input < pass.inputs.size(); ++input) bind(input, pass.inputs[input]);

  const ParamSources sources{.request = request,
                             .inputs = bindings_,
                             .outputs = outputs,
                             .target_width = outputs[pass.outputs.front()]->type.layout.texture_width,
                             .last_address = backend.last_address(),
                             .seed = seed};
  backend.run(executable,
              {pass, request.grid, float_words(pass.floats, sources), int_words(pass.ints, sources),
               bindings_, outputs, only, request.to_host, form.costs.of_cell(pass, sources)});
}

void Call::bind(size_t input, compile::InputUse use) {
  const Argument& argument = request.inputs[input];
  const ir::Layout& layout = argument.type.layout;
  Binding& binding = bindings_[input];
  // Nothing is kept until it is whole: the host throws on meeting a bad element.
  if (use == compile::InputUse::Uniforms && binding.words.empty()) {
    Words words(static_cast<size_t>(ir::padded_length(layout)));
    host.copy(argument.host, layout, words.data());
    binding.words = std::move(words);
    binding.holds_integers = layout.format == ir::Format::Int32 || layout.format == ir::Format::Uint32;
  } else if (use == compile::InputUse::Texture && argument.buffer) {
    binding.buffer = argument.buffer;
  } else if (use == compile::InputUse::Texture && (!binding.buffer || binding.buffer->is_lost())) {
    BufferRef buffer = backend.allocate(argument.type, Backend::Contents::Any);
    backend.upload(argument.host, *buffer);
    binding.buffer = std::move(buffer);
  }
}

}  // namespace lockstep::runtime
