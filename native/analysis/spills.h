#pragma once

#include "ir/function.h"

namespace lockstep::analysis {

/// Roughly how many stores and loads one run of `block` needs because the vectors that it makes outnumber
/// `registers`. Inner blocks, and values from outside, are not counted.
int count_spills(const ir::Function& fn, const ir::Block& block, int registers);

}  // namespace lockstep::analysis
