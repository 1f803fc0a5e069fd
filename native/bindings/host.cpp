#include "bindings/host.h"

#include <emscripten/val.h>

extern "C" {
void lockstep_host_copy(int value, lockstep::ir::Format format, int pitch, int32_t* words, int count);
double lockstep_host_element(int value, int position);
int lockstep_host_find_nonzero(int value, int row_length, int pitch, int length);
}

namespace lockstep::bindings {
namespace {

class JavaScriptHost final : public runtime::Host {
 public:
  void copy(runtime::HostValue array, const ir::Layout& layout, int32_t* words) override {
    lockstep_host_copy(array, layout.format, runtime::pitch_of(layout), words,
                       static_cast<int>(ir::padded_length(layout)));
  }

  double element(runtime::HostValue array, int position) override {
    return lockstep_host_element(array, position);
  }

  int find_nonzero(runtime::HostValue array, const ir::Layout& layout) override {
    return lockstep_host_find_nonzero(array, layout.shape[layout.rank - 1], runtime::pitch_of(layout),
                                      static_cast<int>(ir::padded_length(layout)));
  }

  std::string describe(runtime::HostValue value) override {
    return emscripten::val::module_property("host").call<std::string>("describe", value);
  }
};

}  // namespace

runtime::Host& javascript_host() {
  static JavaScriptHost host;
  return host;
}

}  // namespace lockstep::bindings
