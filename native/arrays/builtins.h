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

  // NOLINTBEGIN(google-explicit-constructor)
  Operand(int size) : Operand(whole(size)) {}
  Operand(const Array& array) : Operand(of(array.argument())) {}
  // NOLINTEND(google-explicit-constructor)
  Operand(runtime::Argument argument, ir::Input input)
      : argument(std::move(argument)), input(std::move(input)) {}

  static Operand whole(int value, int min = 1);
  static Operand of(runtime::Argument array);
  static Operand like(const runtime::Argument& array) {
    return array.view ? Operand(Array::of(array)) : of(runtime::Argument::of(array.storage));
  }
};

/// A list of them that costs its caller little code.
class Operands : public std::span<const Operand> {
 public:
  using span::span;
  Operands(std::initializer_list<Operand> list) : span(list.begin(), list.size()) {}
};

/// One of our kernels, and how it is compiled.
struct Builtin {
  std::string source;
  CellType cell_type = CellType::Int;
  ir::Role role = ir::Role::Builtin;
  bool is_double = false;  ///< even if neither its cells nor its operands are

  bool operator==(const Builtin&) const = default;
};

/// The compiled kernels behind device arrays (sources.h), for one backend. A user's kernel starts narrow and
/// is generalised as its calls vary; these are general from the start, so no size or offset costs a compile.
class BuiltinForms {
 public:
  explicit BuiltinForms(runtime::Backend& backend) : backend(backend) {}

  runtime::Form& find(Builtin builtin, Operands operands, const runtime::Request& request);

  runtime::Backend& backend;

 private:
  struct Entry {
    Builtin builtin;
    std::unique_ptr<runtime::Form> form;
  };

  std::vector<Entry> entries_;  ///< bounded, as there are only so many sources
};

/// Queues those kernels as part of one submission.
class Builtins {
 public:
  Builtins(BuiltinForms& forms, runtime::Pending& pending)
      : forms(forms), backend(forms.backend), pending(pending) {
    pending.visit.go_to(backend);
  }

  /// Gives a list of `cells` cells of `type`, in a new storage. The kernel makes only values that `type`
  /// holds, unless it `converts`: then WebGL1 checks them, which costs a readback.
  Array run(const std::string& source, Operands operands, CellType type, int cells, bool converts = false);

  /// Runs so many `threads` of a kernel or a procedure, which write to the storage of `output`. It may be of
  /// another type than they write, if that is as wide. Only where `has_procedures`.
  void run_into(const Array& output, const Builtin& builtin, Operands operands, int threads);

  /// A list with any contents.
  Array reserve(CellType type, int cells);

  /// A list of one value, in one element.
  Array repeat(double value, CellType type, int cells);

  /// Makes the submission fail with `refusal` unless the first cell of `list` is 0. Its `{}` stands for that
  /// cell. No later write in place then happens.
  void require_zero(const Array& list, const Problem& refusal);

  /// The cells of `array` as one contiguous list, in row-major order: a view if there is one, else a copy.
  Array flatten(const Array& array);

  /// Any array on the backend as a new one of `type` and `shape`, which is dense and has as many cells. A
  /// list fills it in the order of its storage; anything else has its shape.
  Array convert(Operand source, CellType type, const View& shape);

  /// The cells of any array on the backend as a new list, in row-major order. `converts` is as for `run`.
  Array copy_of(Operand array, CellType type, bool converts = false);

  [[nodiscard]] bool has_integers() const { return backend.target().has_integers(); }
  [[nodiscard]] bool has_procedures() const { return !backend.target().dialect().has_textures; }
  [[nodiscard]] bool is_gpu() const { return backend.target().dialect().is_gpu; }

  BuiltinForms& forms;
  runtime::Backend& backend;
  runtime::Pending& pending;

 private:
  /// Gives the form for the call, and fills in `request`, which is good until the next.
  runtime::Form& prepare(const Builtin& builtin, Operands operands, int threads, runtime::Request& request);

  std::vector<const runtime::Argument*> inputs_;
};

}  // namespace lockstep::arrays
