#pragma once

#include <memory>
#include <string>
#include <vector>

#include "arrays/array.h"
#include "runtime/form.h"
#include "runtime/pending.h"

namespace lockstep::arrays {

/// An argument of a built-in kernel, and the widest class that it belongs to.
struct Operand {
  runtime::Argument argument;
  ir::Input input;

  static Operand whole(int value, int min = 1);
  static Operand of(const Array& array) { return of(array.argument()); }
  static Operand of(runtime::Argument array);
};

/// The compiled kernels behind device arrays (sources.h), for one backend. A user's kernel starts narrow and
/// is generalised as its calls vary; these are general from the start, so no size or offset costs a compile.
class BuiltinForms {
 public:
  explicit BuiltinForms(runtime::Backend& backend) : backend(backend) {}

  runtime::Form& find(const std::string& source, std::span<const Operand> operands,
                      const runtime::Request& request, CellType cell_type);

  runtime::Backend& backend;

 private:
  struct Entry {
    std::string source;
    CellType cell_type;
    std::unique_ptr<runtime::Form> form;
  };

  std::vector<Entry> entries_;  ///< bounded, as there are only so many sources
};

/// Queues those kernels as part of one submission.
class Builtins {
 public:
  Builtins(BuiltinForms& forms, runtime::Pending& pending)
      : backend(forms.backend), pending(pending), forms_(forms) {
    pending.visit.go_to(backend);
  }

  /// Gives a list of `cells` cells of `type`, in a new storage. The kernel makes only values that `type`
  /// holds, unless it `converts`: then WebGL1 checks them, which costs a readback.
  Array run(const std::string& source, std::span<const Operand> operands, CellType type, int cells,
            bool converts = false);

  /// The cells of `array` as one contiguous list, in row-major order: a view if there is one, else a copy.
  Array flatten(const Array& array);

  /// Any array on the backend as a new one of `type` and `shape`, which is dense and has as many cells. A
  /// list fills it in the order of its storage; anything else has its shape.
  Array convert(Operand source, CellType type, const View& shape);

  [[nodiscard]] bool has_integers() const { return backend.target().has_integers(); }

  runtime::Backend& backend;
  runtime::Pending& pending;

 private:
  Array copy_of(Operand array, CellType type, bool converts);

  BuiltinForms& forms_;
};

}  // namespace lockstep::arrays
