#pragma once

#include "bindings/table.h"
#include "graph/graph.h"

namespace lockstep::bindings {

/// What JavaScript knows by number. It releases all that uses a device before it deletes that device.
struct Objects {
  enum class Kind : uint8_t { Storage, Kernel, Graph, Pending };
  static constexpr std::array<std::string_view, 4> kKindNames = {"storage", "kernel", "graph", "pending"};

  Table<runtime::StorageRef> storages;
  Table<runtime::KernelRef> kernels;
  Table<std::unique_ptr<graph::Graph>> graphs;
  Table<std::unique_ptr<runtime::Pending>> pendings;
};

inline Objects& objects() {
  static Objects all;
  return all;
}

}  // namespace lockstep::bindings
