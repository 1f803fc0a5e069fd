#pragma once

#include "ir/function.h"

namespace lockstep::passes {

/// Turns locals into plain values, carried by loops and yielded by branches. An array is promoted if
/// all its indices are constants, or if it has at most `longest_indexed` elements: then a variable
/// index becomes a select for each element, which unlike memory can differ from lane to lane.
void promote_locals(ir::Function& fn, int longest_indexed = 0);

}  // namespace lockstep::passes
