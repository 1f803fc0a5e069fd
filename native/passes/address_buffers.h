#pragma once

#include "ir/function.h"
#include "ir/target.h"

namespace lockstep::passes {

/// Every device lets a shader have this many storage buffers.
inline constexpr int kSureBindings = 8;

/// Replaces each Read with loads from WebGPU's storage buffers. Reads whose places within a vector of four
/// are known share one load of it, if they use most of it. Any other element is loaded by itself.
/// A small array that is sent on every call is read from uniforms instead.
void address_buffers(ir::Function& fn, const ir::Target& target);

}  // namespace lockstep::passes
