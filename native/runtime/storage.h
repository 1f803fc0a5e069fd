#pragma once

#include <memory>
#include <vector>

#include "runtime/backend.h"

namespace lockstep::runtime {

struct GivenUpMirror;

/// The elements of an array: an argument, a constant, a kernel's result, or what a device array and its views
/// see. They are in a *buffer* on a backend, in a *mirror* on the host, or in both, and neither is brought up
/// to date until it is read.
///
/// Invariant: a mirror, if there is one, has the latest values. The buffer lacks exactly the `edits_`, or
/// everything if `is_unsent_`. So whatever has a mirror outlives even a lost context.
class Storage {
 public:
  /// A user's array, which never changes. `type` is not laid out until `settle_on`.
  Storage(HostRef argument, const ArrayType& type)
      : type_(type), mirror_(std::move(argument)), is_unsent_(true), is_argument_(true) {}

  /// It needs a buffer, a mirror of cells, or both with the same values.
  Storage(Backend& backend, const ArrayType& type, BufferRef buffer, HostRef mirror = {})
      : backend_(&backend),
        type_(type),
        buffer_(std::move(buffer)),
        mirror_(std::move(mirror)),
        is_unsent_(!buffer_) {}

  [[nodiscard]] const ArrayType& type() const { return type_; }

  /// Null for a user's array that no kernel has been given yet.
  [[nodiscard]] Backend* backend() const { return backend_; }
  [[nodiscard]] bool is_argument() const { return is_argument_; }
  [[nodiscard]] bool has_mirror() const { return static_cast<bool>(mirror_); }

  /// As `Buffer::address`, of a kernel's result.
  [[nodiscard]] int address() const { return buffer_->address(); }

  /// Counts the writes.
  [[nodiscard]] unsigned version() const { return version_; }

  /// Lays a user's array out for `backend`, unless it has a backend already. Throws a CallError.
  void settle_on(Backend& backend, ir::Precision precision = ir::Precision::Single);

  /// Throws a DeviceError if its only copy was lost.
  void require_contents() const;

  /// These need a Visit to its backend. `reserve` makes sure of a buffer, and sends nothing.
  const BufferRef& buffer();
  void reserve();

  /// Of a user's array. The first is its padded buffer, to be sent as uniforms.
  const Words& words();
  void check_rows();

  /// It costs a readback if a kernel has written since the last one.
  HostValue mirror();

  /// Takes what was downloaded at `version` for the mirror, unless there has been a write since.
  void offer_mirror(HostRef cells, unsigned version);

  /// `value` is converted as by a typed array. Throws a CallError if the backend would lose its bits.
  void set(int position, double value);

  /// Each follows a write to one of the two copies, which was up to date before it. The first gives up the
  /// mirror, if there was one.
  HostRef note_buffer_written();
  void note_mirror_written();

  /// Undoes the writes since `mirror` was given up, unless there has been another after `version`.
  void go_back_to(HostRef mirror, unsigned version);
  std::weak_ptr<GivenUpMirror> given_up_mirror;  ///< see confirmation.cpp

 private:
  struct Edit {
    int position;
    double value;
  };

  [[nodiscard]] bool has_room_for_edit() const;
  void send_edits();

  Backend* backend_ = nullptr;
  ArrayType type_;
  BufferRef buffer_;
  HostRef mirror_;
  std::vector<Edit> edits_;
  Words words_;
  unsigned version_ = 0;
  bool is_unsent_;
  bool is_argument_ = false;
  bool has_even_rows_ = false;  ///< known to
};

using StorageRef = std::shared_ptr<Storage>;

/// Throws a CallError if `target` holds whole numbers as floats, and `whole` is too large for one.
void require_exact(double whole, const ir::Target& target);

}  // namespace lockstep::runtime
