#include "lower/kernel.h"

namespace lockstep::lower {
namespace {

using testing::HasSubstr;

Kernel on_matrix(const std::string& body, int width = 1) {
  return Kernel(body, width).array("m", {1, 2, 3, 4, 5, 6}, {2, 3});
}

TEST(Inputs, ARowRemembersItsIndex) {
  EXPECT_THAT(
      on_matrix("let y = 0; const row = m[y]; y++; return row[x] * 10 + m[y][x] + row.length * 100;", 2)
          .run(),
      gives({314, 325}));
  EXPECT_EQ(count(on_matrix("const row = m[1]; return row[x];").lowered(), ir::Op::Load), 1);
}

TEST(Inputs, RowsAndArraysMayBeChosenAtRunTime) {
  EXPECT_THAT(on_matrix("let best = m[0]; for (let i = 0; i < x; i++) best = m[i]; return best[2];", 3).run(),
              gives({3, 3, 6}));
  EXPECT_THAT(on_matrix("const v = x ? a : m[1]; return [v[0], v.length];", 2).array("a", {9}).run(),
              gives({4, 3, 9, 1}));
  EXPECT_THAT(on_matrix("let v = [7, 8]; if (x) v = m[0]; return v[1] + v.length;", 2).run(), gives({10, 5}));
}

TEST(Inputs, AMatrixUsedAsANumberIsReadFlat) {
  EXPECT_THAT(on_matrix("return m[x - 1] * 1;", 8).run(), gives({0, 1, 2, 3, 4, 5, 6, 0}));
  EXPECT_THAT(on_matrix("let v = m[x]; if (v === 2) v = 0; return v;", 3).run(), gives({1, 0, 3}));
  EXPECT_THAT(Kernel("return [+c[5], +c[3][0]];").array("c", {0, 1, 2, 3, 4, 5, 6, 7}, {2, 2, 2}).run(),
              gives({5, 6}));
}

TEST(Inputs, AReturnedRowIsAVectorUnlessTheGridWalksTheWholeMatrix) {
  EXPECT_THAT(on_matrix("return m[1 - x];", 2).run(), gives({4, 5, 6, 1, 2, 3}));
  EXPECT_THAT(on_matrix("return m[x];", 6).run(), gives({1, 2, 3, 4, 5, 6}));
}

TEST(Inputs, AListIsTheOnlyRowOfAMatrix) {
  EXPECT_THAT(Kernel("return [a[0][1], a[x][1], a[x][0][1]];", 2).array("a", {4, 5}).run(),
              gives({5, 5, 5, 5, 0, 0}));
}

TEST(Inputs, APixelIsAWritableCopy) {
  EXPECT_THAT(Kernel("const p = image[x]; p.r += 10; return [p[0], image[x].r, p.a];", 2)
                  .pixels("image", {1, 2, 3, 4, 5, 6, 7, 8}, {2, 4})
                  .run(),
              gives({11, 1, 4, 15, 5, 8}));
}

TEST(Inputs, AreReadOnly) {
  EXPECT_THAT(on_matrix("m[0][0] = 1;").error(), HasSubstr("'m[0]' is read-only"));
}

TEST(Inputs, AnUnusableOneIsAnErrorOnlyIfUsed) {
  const ir::Input text{.kind = ir::Input::Kind::Unusable, .description = "a string"};
  EXPECT_THAT(Kernel("return 1;").input("word", text).run(), gives({1}));
  EXPECT_THAT(Kernel("return word.length;").input("word", text).error(), HasSubstr("'word' is a string"));
}

TEST(Inputs, AMissingConstantMayBeTestedButNotUsed) {
  EXPECT_THAT(Kernel("const { k = 3 } = this.constants; return k + (this.constants.j || 1);").run(),
              gives({4}));
  EXPECT_THAT(Kernel("return this.constants.k * 2;").error(), HasSubstr("Constant is not defined: 'k'"));
}

}  // namespace
}  // namespace lockstep::lower
