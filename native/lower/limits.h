#pragma once

namespace lockstep::lower {

/// IR instructions, with every call inlined.
inline constexpr int kMaxInstructions = 100'000;

/// Nodes, variables and objects visited in one attempt at lowering, and in all attempts together.
inline constexpr int kMaxSteps = 400'000;
inline constexpr int kMaxTotalSteps = 4 * kMaxSteps;

/// Expressions, statements and calls within each other. Lowering recurses this deep.
inline constexpr int kMaxDepth = 600;

/// Branches and loops within each other, as the kernel's author wrote them.
inline constexpr int kMaxNesting = 128;

/// What lowering may add beneath those, to check an index or copy an array.
inline constexpr int kMaxAddedNesting = 16;

/// Blocks of the IR within each other, of which one loop may take three. Later passes recurse this deep.
inline constexpr int kMaxRegions = 4 * kMaxNesting;

/// Elements of an array that lowering takes one by one, such as one that is spread or holds objects.
inline constexpr int kMaxArrayLength = 4096;

/// Elements of one local array of numbers, and of all together with the copies that lowering makes.
inline constexpr int kMaxBufferLength = 32'768;
inline constexpr int kMaxLocalElements = 65'536;

/// Elements of a local array whose length is known only at run time.
/// It is also the least room that is kept for one whose length follows the sizes of a call.
inline constexpr int kResizableCapacity = 256;

}  // namespace lockstep::lower
