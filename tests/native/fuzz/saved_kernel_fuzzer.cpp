// Any text opens as a saved kernel or gives a SourceError, and what opens can be saved and opened again.
#include <cstdint>

#include "lower/lower.h"
#include "runtime/saved_kernel.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using namespace lockstep;
  std::string opened;
  try {
    opened = runtime::open_kernel({reinterpret_cast<const char*>(data), size});
  } catch (const SourceError&) {
    return 0;
  }
  opened = runtime::open_kernel(runtime::save_kernel(opened));

  const auto [program, settings] = runtime::read_definition(opened);
  try {
    ir::Signature signature{.graphical = settings.graphical,
                            .loop_max_iterations = settings.loop_max_iterations};
    signature.inputs.resize(lower::parameters_of(program).names.size());
    lower::lower(program, signature);
  } catch (SourceError& error) {
    lower::locate(program, error);
    describe(error);
  }
  return 0;
}
