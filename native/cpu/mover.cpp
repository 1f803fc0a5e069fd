#include "cpu/mover.h"

// From mover.js. Addresses are in bytes, in the kernels' memory.
extern "C" {
void lockstep_cpu_copy(int source, int target, int count);
void lockstep_cpu_scatter(int source, int target, const lockstep::runtime::Move* moves, int count);
}

namespace lockstep::cpu {

void Mover::copy(const runtime::Buffer& source, runtime::Buffer& target, int first, int count) {
  lockstep_cpu_copy(source.address(), target.address() + 4 * first, count);
}

void Mover::scatter(const runtime::Buffer& source, runtime::Buffer& target,
                    std::span<const runtime::Move> moves) {
  lockstep_cpu_scatter(source.address(), target.address(), moves.data(), static_cast<int>(moves.size()));
}

}  // namespace lockstep::cpu
