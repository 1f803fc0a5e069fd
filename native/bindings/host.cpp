#include "bindings/host.h"

#include <emscripten/bind.h>

// From library.js.
extern "C" {
int lockstep_host_new_cells(lockstep::ir::Element element, int length);
void lockstep_host_release(int value);
void lockstep_host_pack_words(int argument, lockstep::ir::Format format, int pitch, int32_t* words,
                              int count);
void lockstep_host_pack_cells(int argument, int cells);
void lockstep_host_check_rows(int argument);
void lockstep_host_warn(const char* text, const char* hint);
double lockstep_host_get(int cells, int position);
void lockstep_host_set(int cells, int position, double value);
void lockstep_host_get_all(int list, int first, int stride, double* numbers, int count);
void lockstep_host_copy(int rank, const int* shape, int from, const int* from_strides, int from_offset,
                        int to, const int* to_strides, int to_offset);
int lockstep_host_find_nonzero(int cells, int row_length, int pitch, int length);
}

namespace lockstep::bindings {
namespace {

using runtime::HostValue;

int length_of(const ir::Layout& layout) { return static_cast<int>(ir::padded_length(layout)); }

class JavaScriptHost final : public runtime::Host {
 public:
  HostValue new_cells(ir::Element element, int length) override {
    return lockstep_host_new_cells(element, length);
  }
  void release(HostValue value) override { lockstep_host_release(value); }

  void pack_words(HostValue argument, const ir::Layout& layout, int32_t* words) override {
    lockstep_host_pack_words(argument, layout.format, ir::pitch_of(layout), words, length_of(layout));
  }

  void pack_cells(HostValue argument, HostValue cells) override { lockstep_host_pack_cells(argument, cells); }
  void check_rows(HostValue argument) override { lockstep_host_check_rows(argument); }

  std::string describe(HostValue value) override {
    return emscripten::val::module_property("host").call<std::string>("describe", value);
  }

  void warn(const Problem& problem) override {
    lockstep_host_warn(lockstep::describe(problem).c_str(), problem.hint.c_str());
  }

  double get(HostValue cells, int position) override { return lockstep_host_get(cells, position); }
  void set(HostValue cells, int position, double value) override {
    lockstep_host_set(cells, position, value);
  }

  void get_all(HostValue list, int first, int stride, std::span<double> numbers) override {
    lockstep_host_get_all(list, first, stride, numbers.data(), static_cast<int>(numbers.size()));
  }

  void copy(HostValue from, const ir::Layout& from_layout, HostValue to,
            const ir::Layout& to_layout) override {
    lockstep_host_copy(to_layout.rank, to_layout.shape.data(), from, from_layout.strides.data(),
                       from_layout.offset, to, to_layout.strides.data(), to_layout.offset);
  }

  int find_nonzero(HostValue cells, const ir::Layout& layout) override {
    return lockstep_host_find_nonzero(cells, layout.shape[layout.rank - 1], ir::pitch_of(layout),
                                      length_of(layout));
  }
};

std::string subject() { return javascript_host().subject(); }

}  // namespace

runtime::Host& javascript_host() {
  static JavaScriptHost host;
  return host;
}

EMSCRIPTEN_BINDINGS(lockstep_host) { emscripten::function("subject", subject); }

}  // namespace lockstep::bindings
