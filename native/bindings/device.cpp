#include "bindings/device.h"

#include <bit>

#include "bindings/errors.h"
#include "bindings/host.h"
#include "bindings/reports.h"
#include "cpu/backend.h"
#include "runtime/repeat.h"
#include "runtime/saved_kernel.h"

namespace lockstep::bindings {

using emscripten::val;
using Scope = runtime::Backend::Scope;
using Wait = runtime::Backend::Wait;

Device::Device() : backend_(&cpu::Backend::shared()) {}

void Device::open_gl(val context, int version, bool is_borrowed) {
  guarded(nullptr, [&] {
    gl_ = std::make_unique<gl::Backend>(context, version,
                                        is_borrowed ? gl::Sharing::Borrowed : gl::Sharing::Private);
    backend_ = gl_.get();
  });
}

void Device::expose() {
  if (gl_) gl_->context().expose();
}

val Device::features() { return features_of(backend_->traits()); }

int Device::create_kernel(val definition) {
  const auto read = guarded(nullptr, [&] { return runtime::read_definition(definition.as<std::string>()); });
  return guarded(&read.program, [&] {
    const runtime::Platform platform{*backend_, cpu::Backend::shared(), javascript_host()};
    return kernels_.add(std::make_unique<runtime::Kernel>(read.program, read.settings, platform));
  });
}

val Device::parameter_names(int kernel) { return string_list(kernels_[kernel]->parameters().names); }

void Device::set_constants(int kernel, val names) {
  std::vector<std::string> list(names["length"].as<int>());
  for (size_t i = 0; i < list.size(); ++i) list[i] = names[static_cast<int>(i)].as<std::string>();
  kernels_[kernel]->set_constants(std::move(list));
}

void Device::seed_random(int kernel, double seed) {
  kernels_[kernel]->seed_random(std::bit_cast<uint64_t>(seed));
}

int Device::run(int kernel, int delivery) {
  runtime::Kernel& running = *kernels_[kernel];
  const auto how = static_cast<Delivery>(delivery);
  return guarded(&running.program(), [&] {
    const Scope scope(*backend_);
    runtime::Request request = read_request(running);
    request.to_host = how == Delivery::Arrays;
    if (how == Delivery::Nothing) {
      running.build(request);
      return 0;
    }
    runtime::BufferRef status;
    const std::vector<runtime::BufferRef> outputs =
        running.run(request, how == Delivery::Promises ? &status : nullptr);
    const auto count = static_cast<int>(outputs.size());
    Record* results = records(count + 1);
    for (int i = 0; i < count; ++i) deliver(outputs[i], how, results[i]);
    results[count].value = -1;
    if (status) deliver(status, how, results[count]);
    return count;
  });
}

val Device::slots_for_repeating(int kernel) {
  const auto slots = runtime::slots_for_repeating(kernels_[kernel]->latest_form());
  if (!slots) return val::null();
  val list = val::array();
  for (const auto& [min, max, step, float_word, int_word] : *slots) {
    val fields = val::array();
    for (const double field : {min, max, step, 1.0 * float_word, 1.0 * int_word})
      fields.call<void>("push", field);
    list.call<void>("push", fields);
  }
  return list;
}

val Device::explain(int kernel) {
  runtime::Kernel& explained = *kernels_[kernel];
  return guarded(&explained.program(), [&] {
    const Scope scope(*backend_);
    runtime::Request request = read_request(explained);
    return explanation_of(explained.explain(request), backend_->traits().target);
  });
}

val Device::describe(int kernel) {
  runtime::Kernel& described = *kernels_[kernel];
  return guarded(&described.program(), [&] {
    runtime::Request request = read_request(described);
    const runtime::Backend::Traits& traits = backend_->traits();
    return description_of(runtime::plan_standalone(described, request, traits), request.argument_count,
                          traits.target);
  });
}

void Device::upload(int float_bytes) {
  guarded(nullptr, [&] {
    const Scope scope(*backend_);
    Record& record = *records(1);
    const runtime::Argument array = read_argument(record, 0);
    const runtime::Backend::Traits& traits = backend_->traits();
    const runtime::ArrayType type =
        runtime::array_type(array.type.element, array.shape(), array.type.vector_cells, traits.target,
                            float_bytes != 0 || !traits.draws_floats);
    const runtime::BufferRef buffer = backend_->allocate(type, runtime::Backend::Contents::Any);
    backend_->upload(array.host, *buffer);
    deliver(buffer, Delivery::Buffers, record);
  });
}

int Device::download(int buffer, int as_promise) {
  return guarded(nullptr, [&] {
    const Scope scope(*backend_);
    runtime::require_contents(*buffers_[buffer]);
    return backend_->download(*buffers_[buffer], as_promise != 0 ? Wait::Promise : Wait::Block);
  });
}

int Device::zeros_like(int buffer) {
  return guarded(nullptr, [&] {
    const Scope scope(*backend_);
    return buffers_.add(backend_->allocate(buffers_[buffer]->type, runtime::Backend::Contents::Zeros));
  });
}

void Device::present(int buffer) {
  guarded(nullptr, [&] {
    const Scope scope(*backend_);
    runtime::require_contents(*buffers_[buffer]);
    gl_->present(*buffers_[buffer]);
  });
}

val Device::texture(int buffer) {
  return gl_ ? val::take_ownership(lockstep_gl_texture_object(buffers_[buffer]->address())) : val::null();
}

Arrays* Device::arrays() {
  if (!arrays_) arrays_ = std::make_unique<Arrays>(*backend_, gl_.get(), buffers_);
  return arrays_.get();
}

runtime::Argument Device::read_argument(const Record& record, runtime::HostValue host) const {
  using Kind = ir::Input::Kind;
  runtime::Argument argument{.kind = Kind::Array, .value = record.value, .host = host};
  ir::Layout& layout = argument.type.layout;
  const auto kind = static_cast<Record::Kind>(record.kind);
  switch (kind) {
    case Record::Kind::Number: argument.kind = Kind::Number; break;
    case Record::Kind::Boolean: argument.kind = Kind::Boolean; break;
    case Record::Kind::Unusable: argument.kind = Kind::Unusable; break;
    case Record::Kind::HostArray:
      argument.type.element = static_cast<runtime::Element>(record.element);
      argument.type.vector_cells = record.vector_cells != 0;
      record.read_shape(layout);
      break;
    case Record::Kind::Buffer:
    case Record::Kind::View:
      argument.buffer = buffers_[static_cast<int>(record.value)];
      argument.type = argument.buffer->type;
      break;
  }
  if (kind == Record::Kind::View) {
    argument.is_view = true;
    argument.type.vector_cells = false;
    record.read_shape(layout);
    layout.strides = {};
    for (int axis = 0; axis < layout.rank; ++axis)
      layout.strides[axis] = static_cast<int>(record.strides[axis]);
    layout.offset = static_cast<int>(record.offset);
  }
  return argument;
}

runtime::Request Device::read_request(const runtime::Kernel& kernel) const {
  const Record* list = records(1);
  const auto& size = list->shape;
  runtime::Request request{
      .inputs = {},
      .argument_count = static_cast<int>(list->value),
      .grid = runtime::grid_of(static_cast<int>(list->rank), {size[0], size[1], size[2]})};
  const int count = request.argument_count + kernel.constant_count();
  request.inputs.reserve(count);
  for (int i = 0; i < count; ++i) request.inputs.push_back(read_argument(list[i + 1], i));
  return request;
}

void Device::deliver(const runtime::BufferRef& buffer, Delivery delivery, Record& record) {
  const Wait wait = delivery == Delivery::Promises ? Wait::Promise : Wait::Block;
  record.write(buffer->type,
               delivery == Delivery::Buffers ? buffers_.add(buffer) : backend_->download(*buffer, wait));
}

}  // namespace lockstep::bindings
