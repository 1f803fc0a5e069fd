#pragma once

#include "runtime/backend.h"

namespace lockstep::cpu {

class Mover final : public runtime::Mover {
 public:
  void copy(const runtime::Buffer& source, runtime::Buffer& target, int first, int count) override;
  void scatter(const runtime::Buffer& source, runtime::Buffer& target,
               std::span<const runtime::Move> moves) override;
};

}  // namespace lockstep::cpu
