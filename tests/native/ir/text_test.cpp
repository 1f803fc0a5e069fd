#include "ir/text.h"

#include <gtest/gtest.h>

#include <bit>
#include <cmath>

namespace lockstep::ir {
namespace {

TEST(Text, NumbersAreShortest) {
  EXPECT_EQ(number_text(0), "0");
  EXPECT_EQ(number_text(-4294967295), "-4294967295");
  EXPECT_EQ(number_text(1200), "1200");
  EXPECT_EQ(number_text(0.1 + 0.2), "0.30000000000000004");
  EXPECT_EQ(number_text(0.00025), "0.00025");
  EXPECT_EQ(number_text(1.5e-7), "1.5e-7");
  EXPECT_EQ(number_text(1e21), "1e21");
  EXPECT_EQ(number_text(-INFINITY), "-Infinity");
  EXPECT_EQ(number_text(NAN), "NaN");
}

TEST(Text, FloatsAreGlslLiterals) {
  EXPECT_EQ(float_text(3), "3.0");
  EXPECT_EQ(float_text(0.1F), "0.1");
  EXPECT_EQ(float_text(16777216), "16777216.0");
  EXPECT_EQ(float_text(1e20F), "1e20");
}

TEST(Text, FloatsReadBack) {
  for (uint32_t bits = 0x00800000; bits < 0x7f800000; bits += 1'000'003) {
    const auto value = std::bit_cast<float>(bits);
    ASSERT_EQ(std::stof(float_text(value)), value);
  }
}

}  // namespace
}  // namespace lockstep::ir
