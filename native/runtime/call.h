#pragma once

#include <optional>
#include <vector>

#include "runtime/form.h"
#include "runtime/params.h"
#include "runtime/request.h"

namespace lockstep::runtime {

/// One request on its way through a backend. It may run several forms (a status, then the values), which see
/// the same inputs and the same random numbers. An input is sent when a pass first reads it.
class Call {
 public:
  /// `bindings` has an entry for each input. The caller may keep those of constants from call to call.
  Call(Backend& backend, Host& host, const Request& request, std::span<Binding> bindings, Seed seed)
      : backend(backend), host(host), request(request), seed(seed), bindings_(bindings) {}

  /// Computes all of `form`'s outputs, in new buffers.
  std::vector<BufferRef> run(Form& form);

  std::vector<BufferRef> allocate_outputs(Form& form);
  void run_pass(Form& form, size_t index, std::span<const BufferRef> outputs, std::optional<Band> only = {});

  Backend& backend;
  Host& host;
  const Request& request;
  const Seed seed;

 private:
  void bind(size_t input, compile::InputUse use);

  std::span<Binding> bindings_;
};

}  // namespace lockstep::runtime
