#include "passes/positions.h"

#include <gtest/gtest.h>

#include "compile/compile.h"
#include "ir/interpret.h"

namespace lockstep::passes {
namespace {

using namespace ir;

double pitch_in_code(const Grid& grid, int components, PitchIn unit) {
  Function fn;
  fn.signature.grid = grid;
  Builder b(fn);
  b.finish({output_pitch(b, components > 1, unit).id});
  return Interpreter(fn, {}).run(0).values[0];
}

TEST(OutputPitch, IsThatOfTheLayout) {
  for (const bool dynamic : {false, true}) {
    for (const int width : {1, 2, 3, 4, 5, 8, 9, 255, 256, 1024, 1025}) {
      for (int components = 1; components <= kLanes; ++components) {
        const Grid grid{.rank = 2, .size = {width, 300, 1}, .dynamic = dynamic};
        const Layout layout = compile::layout_of({.components = components}, grid);
        EXPECT_EQ(pitch_in_code(grid, components, PitchIn::Cells) * layout.strides[1], layout.strides[0]);
        EXPECT_EQ(pitch_in_code(grid, components, PitchIn::Vectors) * kLanes, layout.strides[0]);
      }
    }
  }
}

}  // namespace
}  // namespace lockstep::passes
