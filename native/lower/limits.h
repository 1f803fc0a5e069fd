#pragma once

namespace lockstep::lower {

/// IR instructions, with every call inlined.
inline constexpr int kMaxInstructions = 100'000;

/// Nodes, variables and objects visited in one attempt at lowering, and in all attempts together.
inline constexpr int kMaxSteps = 400'000;
inline constexpr int kMaxTotalSteps = 4 * kMaxSteps;

/// Expressions, statements and calls within each other. Lowering recurses this deep.
inline constexpr int kMaxDepth = 600;

/// Branches and loops within each other. Every later pass recurses this deep.
inline constexpr int kMaxRegions = 128;

/// Elements of one local array, and of all together with the copies that lowering makes.
inline constexpr int kMaxArrayLength = 4096;
inline constexpr int kMaxLocalElements = 16'384;

/// Elements of a local array whose length is known only at run time.
inline constexpr int kResizableCapacity = 256;

}  // namespace lockstep::lower
