#pragma once

#include "arrays/mover.h"

namespace lockstep::cpu {

class Mover final : public arrays::Mover {
 public:
  void copy(const runtime::Buffer& source, runtime::Buffer& target, int first, int count) override;
  void scatter(const runtime::Buffer& source, runtime::Buffer& target,
               std::span<const arrays::Move> moves) override;
};

}  // namespace lockstep::cpu
