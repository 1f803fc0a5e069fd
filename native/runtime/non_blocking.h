#pragma once

#include <memory>
#include <optional>
#include <span>

#include "ir/element.h"
#include "runtime/mover.h"
#include "wgsl/status.h"

namespace lockstep::runtime {

using wgsl::ReportedFault;

/// Says how some work went. The host has a promise that settles once it can.
class Receipt {
 public:
  Receipt() = default;
  Receipt(const Receipt&) = delete;
  Receipt& operator=(const Receipt&) = delete;
  virtual ~Receipt() = default;

  /// Throws if the device refused the work, or if it used what earlier work failed to make. It needs no
  /// Visit.
  virtual std::optional<ReportedFault> take() = 0;
};

/// Item i is element `offset + i * step` of `buffer`.
struct List {
  const Buffer* buffer = nullptr;
  int offset = 0;
  int step = 1;
};

/// Indices along one axis of a scatter's target.
struct IndexList : List {
  int extent = 0;  ///< of that axis
  int stride = 0;  ///< likewise
};

/// What a backend offers if its `download` cannot wait. Whatever the host would decide between two steps, by
/// looking at the first, is decided on the device.
class NonBlocking {
 public:
  NonBlocking() = default;
  NonBlocking(const NonBlocking&) = delete;
  NonBlocking& operator=(const NonBlocking&) = delete;
  virtual ~NonBlocking() = default;

  /// For the work of this Visit so far, with any fault that was reported since the last receipt. Unless it
  /// `is_needed`, there is none for work that can report no fault, and is like work that has succeeded
  /// before. Should that fail after all, whatever uses its results fails too.
  virtual std::unique_ptr<Receipt> receipt(bool is_needed) = 0;

  /// Throws, once, the first failure that no receipt and no download was there to tell of.
  virtual void throw_unseen_failure() = 0;

  /// A mover that does nothing if any work of this Visit has reported a fault.
  virtual Mover& checked_mover() = 0;

  /// Likewise writes each of the first `count` elements of `source` to the place that the lists give it, from
  /// `offset`. The later write wins. A bad index is a fault: its item is the cell, and its axis the site.
  virtual void scatter(const Buffer& source, Buffer& target, int count, int offset,
                       std::span<const IndexList> lists) = 0;

  /// Likewise joins each of `count` values, in any order, to the element at its place, which is in range.
  /// `element` is that of the values and of the target.
  virtual void accumulate(const List& values, const List& places, int count, Buffer& target,
                          ir::Element element, Combine combine) = 0;
};

}  // namespace lockstep::runtime
