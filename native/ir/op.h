#pragma once

#include <cstdint>
#include <string_view>

namespace lockstep::ir {

/// Lowering uses `Number` and `Bool` alone; `choose_numbers` replaces every `Number`.
enum class Kind : uint8_t {
  Void,
  Bool,
  Number,  ///< a JavaScript number
  Int,     ///< 32 bits that wrap; signed unless the operation says otherwise
  Float,   ///< float32
};

struct Type {
  Kind kind = Kind::Void;
  uint8_t lanes = 1;  ///< 1 or 4

  bool operator==(const Type&) const = default;
};

inline constexpr Type kVoid{Kind::Void};
inline constexpr Type kBool{Kind::Bool};
inline constexpr Type kNumber{Kind::Number};
inline constexpr Type kInt{Kind::Int};
inline constexpr Type kFloat{Kind::Float};

// Operands have the same kind and lanes unless noted. On `Number`, each means what it does in JavaScript.
// No operation traps: one that is outside its domain gives an unspecified value.
// clang-format off
#define LOCKSTEP_OPS(X)                                                                              \
  /* Leaves. They stand in no block and are visible everywhere. */                                   \
  X(Const, "const")           /* `value`, in every lane */                                           \
  X(Param, "param")           /* `params[imm]` */                                                    \
  X(Thread, "thread")         /* the tile's first cell's coordinate on axis `imm` (0 is x) */        \
  X(Invocation, "invocation") /* Int. GLSL: the fragment's column or row. Wasm: argument `imm` */    \
  /* Owned by an If or Loop, and in no block either. `imm` is the position in its list. */           \
  X(Carried, "carried") X(Result, "result")                                                          \
  /* Number, Int and Float. A Float Min or Max passes NaN on until `guard_nans`. */                  \
  X(Add, "add") X(Sub, "sub") X(Mul, "mul") X(Neg, "neg") X(Abs, "abs") X(Min, "min") X(Max, "max")  \
  /* Number and Float. `Nearest` may break ties either way. */                                       \
  X(Div, "div") X(Sqrt, "sqrt") X(Floor, "floor") X(Ceil, "ceil") X(Trunc, "trunc")                  \
  X(Nearest, "nearest")                                                                              \
  X(Fround, "fround") X(Imul, "imul") /* Number only */                                              \
  /* Number and Int. Shift counts are taken modulo 32. */                                            \
  X(BitAnd, "bit_and") X(BitOr, "bit_or") X(BitXor, "bit_xor")                                       \
  X(Shl, "shl") X(Shr, "shr") X(ShrU, "shr_u") X(Clz, "clz")                                         \
  /* Int, read as unsigned. */                                                                       \
  X(QuotU, "quot_u") X(RemU, "rem_u") X(MinU, "min_u")                                               \
  /* Number and Float; `expand_math` writes these out, so no printer sees them. */                   \
  X(Rem, "rem") X(Round, "round") X(Pow, "pow") X(Exp, "exp") X(Expm1, "expm1") X(Log, "log")        \
  X(Log1p, "log1p") X(Log2, "log2") X(Log10, "log10") X(Cbrt, "cbrt") X(Hypot, "hypot")              \
  X(Sin, "sin") X(Cos, "cos") X(Tan, "tan") X(Asin, "asin") X(Acos, "acos") X(Atan, "atan")          \
  X(Atan2, "atan2") X(Sinh, "sinh") X(Cosh, "cosh") X(Tanh, "tanh") X(Asinh, "asinh")                \
  X(Acosh, "acosh") X(Atanh, "atanh")                                                                \
  X(Random, "random")         /* (how many this cell has drawn before): from 0 up to 1 */            \
  X(Quotient, "quotient")     /* Float only: a / b, exact where a whole result is */                 \
  X(FloorDiv, "floor_div")    /* Math.floor(a / b); on Floats, exact for whole a and b to 2^24 */    \
  /* Float, GLSL only: the driver's own, with the driver's accuracy. */                              \
  X(DriverExp2, "driver_exp2") X(DriverLog2, "driver_log2")                                          \
  /* Give a Bool. `Equal` also takes Bools. */                                                       \
  X(Less, "less") X(LessEqual, "less_equal") X(Equal, "equal") X(LessU, "less_u") X(IsNan, "is_nan") \
  X(And, "and") X(Or, "or") X(Not, "not")                                                            \
  X(Select, "select")         /* (condition, then, else); a scalar condition may pick vectors */     \
  /* Between Int and Float. `ToInt` truncates a value that fits. */                                  \
  X(ToFloat, "to_float") X(UintToFloat, "uint_to_float") X(ToInt, "to_int")                          \
  X(FloatBits, "float_bits") X(BitsFloat, "bits_float")                                              \
  /* Vectors. */                                                                                     \
  X(Splat, "splat") X(Pack, "pack")                                                                  \
  X(Ramp, "ramp")             /* Int (base): base + lane * `imm` */                                  \
  X(Extract, "extract")       /* lane `imm` */                                                       \
  X(Any, "any")               /* whether a Bool holds in any cell of the tile */                     \
  /* Arrays: input `imm`, one index for each axis. */                                                \
  X(Load, "load")             /* Numbers, truncated; 0 if any is out of range or NaN */              \
  X(Read, "read")             /* Ints; unspecified if any is out of range */                         \
  X(Fetch, "fetch")           /* GLSL (column, row): the four channels of a texel */                 \
  X(FetchUniform, "fetch_uniform") /* GLSL (index): one vector of an array sent as uniforms */       \
  /* Wasm: a scalar or a vector at byte address + `imm`, which is not negative. */                   \
  X(MemLoad, "mem_load")      /* (address); never of what a MemStore writes */                       \
  X(MemStore, "mem_store")    /* (address, value) */                                                 \
  /* Mutable `locals[imm]`. The index is whole and in range. Unwritten elements hold anything. */    \
  X(LocalLoad, "local_load")  /* (index) */                                                          \
  X(LocalStore, "local_store") /* (index, value) */                                                  \
  X(Native, "native")         /* `natives[imm]` on its components; has lanes if it returns a vector */ \
  X(Fault, "fault")           /* (condition, detail): the cell reports `faults[imm]` */              \
  /* Control. */                                                                                     \
  X(If, "if")                 /* (condition): runs blocks[0] or blocks[1], whose yields are its results */ \
  X(Loop, "loop")             /* (first carried values): repeats blocks[0], whose yields are the next */ \
  X(BreakIf, "break_if")      /* (condition, the loop's results), directly in a loop's block */      \
  X(Scope, "scope")           /* runs blocks[0]; gone after `flatten_exits` */                       \
  X(Exit, "exit")             /* leaves the enclosing Scope whose id is `imm`; ends its block */
// clang-format on

enum class Op : uint8_t {
#define LOCKSTEP_ENUMERATOR(name, text) name,
  LOCKSTEP_OPS(LOCKSTEP_ENUMERATOR)
#undef LOCKSTEP_ENUMERATOR
};

std::string_view name_of(Op op);

constexpr bool is_leaf(Op op) { return op <= Op::Invocation; }

/// Whether `expand_math` must write it out.
constexpr bool is_library_math(Op op) { return op >= Op::Rem && op <= Op::FloorDiv; }

/// Whether each lane of the result depends on the same lane of the operands, and on nothing else.
constexpr bool is_elementwise(Op op) { return op >= Op::Add && op <= Op::BitsFloat && op != Op::Random; }

/// Whether it may be moved, merged with its like, or dropped.
constexpr bool is_pure(Op op) { return op <= Op::MemLoad; }

}  // namespace lockstep::ir
