#include "arrays/type_expression.h"

#include <gmock/gmock.h>

#include "support/refusal.h"

namespace lockstep::arrays {
namespace {

using testing::ElementsAre;
using testing::EndsWith;

std::string error(const std::string& text) {
  return refusal([&] { parse_type_expression(text); });
}

TEST(TypeExpression, GivesTheTypeAndTheSizes) {
  EXPECT_EQ(parse_type_expression("uint").type, CellType::Uint);
  EXPECT_THAT(parse_type_expression("float").shape, ElementsAre());
  const TypeExpression spaced = parse_type_expression(" int [ 19 ]\t[053]\r\n");
  EXPECT_EQ(spaced.type, CellType::Int);
  EXPECT_THAT(spaced.shape, ElementsAre(19, 53));
}

TEST(TypeExpression, SaysWhatWasExpectedAndWhere) {
  EXPECT_EQ(error("int[3"), "Malformed type expression 'int[3': expected ']' at column 6");
  EXPECT_THAT(error(""), EndsWith("the type 'int', 'uint', 'byte', 'float' or 'double' at column 1"));
  EXPECT_THAT(error("int32[3]"), EndsWith("the type 'int', 'uint', 'byte', 'float' or 'double' at column 1"));
  EXPECT_THAT(error("int[]"), EndsWith("a size at column 5"));
  EXPECT_THAT(error("int[-1]"), EndsWith("a size at column 5"));
  EXPECT_THAT(error("int[1.5]"), EndsWith("']' at column 6"));
  EXPECT_THAT(error("int[2,3]"), EndsWith("']' at column 6"));
  EXPECT_THAT(error("int[2] x"), EndsWith("'[' at column 8"));
  EXPECT_THAT(error("int[" + std::string(500, '9') + "]"), EndsWith("longer than 200 characters"));
}

}  // namespace
}  // namespace lockstep::arrays
