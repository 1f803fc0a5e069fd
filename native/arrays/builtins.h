#pragma once

#include <memory>
#include <string>
#include <vector>

#include "arrays/array.h"
#include "runtime/form.h"
#include "runtime/host.h"

namespace lockstep::arrays {

/// An argument of a built-in kernel, and the widest class that it belongs to.
struct Operand {
  runtime::Argument argument;
  ir::Input input;

  static Operand whole(int value, int min = 1);
  static Operand of(const Array& array);

  /// A kernel's result, in the layout that it has.
  static Operand of(const runtime::BufferRef& buffer);
};

/// Runs the kernels behind device arrays (sources.h) on one backend. A user's kernel starts narrow and is
/// generalised as its calls vary; these are general from the start, so no size or offset costs a compile.
class Builtins {
 public:
  /// Both must outlive it.
  Builtins(runtime::Backend& backend, runtime::Host& host) : backend(backend), host(host) {}

  /// Gives a list of `cells` cells of `type`, in a new storage. The kernel makes only values that `type`
  /// holds, unless it `converts`: then WebGL1 checks them, which costs a readback.
  Array run(const std::string& source, const std::vector<Operand>& operands, CellType type, int cells,
            bool converts = false);

  /// The cells of `array` as one contiguous list, in row-major order: a view if there is one, else a copy.
  Array flatten(const Array& array);

  /// Any array on the backend as a new one of `type` and `shape`, which is dense and has as many cells. A
  /// list fills it in the order of its storage; anything else has its shape.
  Array convert(const Operand& source, CellType type, const View& shape);

  [[nodiscard]] bool has_integers() const { return backend.traits().target.has_integers(); }

  runtime::Backend& backend;
  runtime::Host& host;

 private:
  struct Entry {
    lower::Program program;
    CellType cell_type;
    std::unique_ptr<runtime::Form> form;
  };

  runtime::Form& form_for(const std::string& source, const std::vector<Operand>& operands,
                          const runtime::Request& request, CellType cell_type);
  Array copy_of(const Operand& array, CellType type, bool converts);

  std::vector<std::unique_ptr<Entry>> entries_;  ///< bounded, as there are only so many sources
};

}  // namespace lockstep::arrays
