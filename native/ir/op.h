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
  Float,   ///< float32, or float64 throughout a function whose signature `is_double`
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

/// The words of the table of operations.
namespace traits {

/// A set of kinds.
constexpr uint8_t only(Kind kind) { return 1U << static_cast<unsigned>(kind); }
inline constexpr uint8_t kBools = only(Kind::Bool);
inline constexpr uint8_t kNumbers = only(Kind::Number);
inline constexpr uint8_t kInts = only(Kind::Int);
inline constexpr uint8_t kFloats = only(Kind::Float);
inline constexpr uint8_t kReals = kNumbers | kFloats;
inline constexpr uint8_t kWords = kNumbers | kInts;
inline constexpr uint8_t kNumeric = kReals | kInts;
inline constexpr uint8_t kAnyKind = kNumeric | kBools;

/// Each includes those that it implies. The `is_` functions below say what they mean.
enum Trait : uint16_t {
  kHasValue = 1 << 0,
  kPure = 1 << 1 | kHasValue,
  kLeaf = 1 << 2 | kPure,
  kOwned = 1 << 3 | kPure,
  kAcrossLanes = 1 << 4 | kPure,
  kReadsInput = 1 << 5 | kPure,
  kElementwise = 1 << 6 | kPure,
  kOnBits = 1 << 7 | kElementwise,
  kLibrary = 1 << 8,
  kEngineMath = 1 << 9 | kLibrary | kElementwise,
  kCommutes = 1 << 10,
  kRing = 1 << 11,
  kShift = 1 << 12,
  kControl = 1 << 13,
  kEffect = 1 << 14,
};

}  // namespace traits

// A row has the operation, its name and its traits. Where the operands are all of one type, it goes on with
// their number, the kinds that they may have, and the result's kind if that is another. validate.cpp has the
// rules of the other operations. On `Number`, each means what it does in JavaScript.
// No operation traps: one that is outside its domain gives an unspecified value.
// clang-format off
#define LOCKSTEP_OPS(X)                                                                                      \
  /* Leaves. They stand in no block and are visible everywhere. */                                           \
  X(Const,        "const",         kLeaf)            /* `value`, in every lane */                            \
  X(Param,        "param",         kLeaf)            /* `params[imm]` */                                     \
  X(Thread,       "thread",        kLeaf)            /* axis `imm` of the tile's first cell; 0 is x */       \
  X(Invocation,   "invocation",    kLeaf)            /* Int: see the pass that launches */                   \
  /* Owned by an If or Loop, and in no block either. `imm` is the position in its list. */                   \
  X(Carried,      "carried",       kOwned)                                                                   \
  X(Result,       "result",        kOwned)                                                                   \
  /* A Float Min or Max passes NaN on until `guard_nans`. `Nearest` may break ties either way. */            \
  X(Add,          "add",           kElementwise | kRing | kCommutes, 2, kNumeric)                            \
  X(Sub,          "sub",           kElementwise | kRing,             2, kNumeric)                            \
  X(Mul,          "mul",           kElementwise | kRing | kCommutes, 2, kNumeric)                            \
  X(Neg,          "neg",           kElementwise,                     1, kNumeric)                            \
  X(Abs,          "abs",           kElementwise,                     1, kNumeric)                            \
  X(Min,          "min",           kElementwise | kCommutes,         2, kNumeric)                            \
  X(Max,          "max",           kElementwise | kCommutes,         2, kNumeric)                            \
  X(Div,          "div",           kElementwise,                     2, kReals)                              \
  X(Sqrt,         "sqrt",          kElementwise,                     1, kReals)                              \
  X(Floor,        "floor",         kElementwise,                     1, kReals)                              \
  X(Ceil,         "ceil",          kElementwise,                     1, kReals)                              \
  X(Trunc,        "trunc",         kElementwise,                     1, kReals)                              \
  X(Nearest,      "nearest",       kElementwise,                     1, kReals)                              \
  X(Fround,       "fround",        kElementwise,                     1, kNumbers)                            \
  /* On the 32 bits of ToInt32. Shift counts are taken modulo 32. */                                         \
  X(Imul,         "imul",          kOnBits | kCommutes,              2, kNumbers)                            \
  X(BitAnd,       "bit_and",       kOnBits | kCommutes,              2, kWords)                              \
  X(BitOr,        "bit_or",        kOnBits | kCommutes,              2, kWords)                              \
  X(BitXor,       "bit_xor",       kOnBits | kCommutes,              2, kWords)                              \
  X(Shl,          "shl",           kOnBits | kShift,                 2, kWords)                              \
  X(Shr,          "shr",           kOnBits | kShift,                 2, kWords)                              \
  X(ShrU,         "shr_u",         kOnBits | kShift,                 2, kWords)                              \
  X(Clz,          "clz",           kOnBits,                          1, kWords)                              \
  /* Read as unsigned. */                                                                                    \
  X(QuotU,        "quot_u",        kElementwise,                     2, kInts)                               \
  X(RemU,         "rem_u",         kElementwise,                     2, kInts)                               \
  X(MinU,         "min_u",         kElementwise | kCommutes,         2, kInts)                               \
  /* `expand_math` writes these out, but doubles call the engine. `Quotient` is a / b, exact where a whole */ \
  /* result is. `FloorDiv` is Math.floor(a / b); on Floats, exact for whole a and b to 2^24. */              \
  X(Quotient,     "quotient",      kElementwise | kLibrary,          2, kFloats)                             \
  X(FloorDiv,     "floor_div",     kElementwise | kLibrary,          2, kReals)                              \
  X(Rem,          "rem",           kElementwise | kLibrary,          2, kReals)                              \
  X(Round,        "round",         kElementwise | kLibrary,          1, kReals)                              \
  X(Pow,          "pow",           kEngineMath,                      2, kReals)                              \
  X(Hypot,        "hypot",         kEngineMath,                      2, kReals)                              \
  X(Atan2,        "atan2",         kEngineMath,                      2, kReals)                              \
  X(Exp,          "exp",           kEngineMath,                      1, kReals)                              \
  X(Expm1,        "expm1",         kEngineMath,                      1, kReals)                              \
  X(Log,          "log",           kEngineMath,                      1, kReals)                              \
  X(Log1p,        "log1p",         kEngineMath,                      1, kReals)                              \
  X(Log2,         "log2",          kEngineMath,                      1, kReals)                              \
  X(Log10,        "log10",         kEngineMath,                      1, kReals)                              \
  X(Cbrt,         "cbrt",          kEngineMath,                      1, kReals)                              \
  X(Sin,          "sin",           kEngineMath,                      1, kReals)                              \
  X(Cos,          "cos",           kEngineMath,                      1, kReals)                              \
  X(Tan,          "tan",           kEngineMath,                      1, kReals)                              \
  X(Asin,         "asin",          kEngineMath,                      1, kReals)                              \
  X(Acos,         "acos",          kEngineMath,                      1, kReals)                              \
  X(Atan,         "atan",          kEngineMath,                      1, kReals)                              \
  X(Sinh,         "sinh",          kEngineMath,                      1, kReals)                              \
  X(Cosh,         "cosh",          kEngineMath,                      1, kReals)                              \
  X(Tanh,         "tanh",          kEngineMath,                      1, kReals)                              \
  X(Asinh,        "asinh",         kEngineMath,                      1, kReals)                              \
  X(Acosh,        "acosh",         kEngineMath,                      1, kReals)                              \
  X(Atanh,        "atanh",         kEngineMath,                      1, kReals)                              \
  X(Random,       "random",        kPure | kLibrary) /* (the cell's earlier draws): 0 up to 1 */             \
  /* On a GPU: the driver's own, with the driver's accuracy. */                                              \
  X(DriverExp2,   "driver_exp2",   kElementwise,                     1, kFloats)                             \
  X(DriverLog2,   "driver_log2",   kElementwise,                     1, kFloats)                             \
  /* Tests and choices. */                                                                                   \
  X(Less,         "less",          kElementwise,                     2, kNumeric, Kind::Bool)                \
  X(LessEqual,    "less_equal",    kElementwise,                     2, kNumeric, Kind::Bool)                \
  X(Equal,        "equal",         kElementwise | kCommutes,         2, kAnyKind, Kind::Bool)                \
  X(LessU,        "less_u",        kElementwise,                     2, kInts, Kind::Bool)                   \
  X(IsNan,        "is_nan",        kElementwise,                     1, kReals, Kind::Bool)                  \
  X(And,          "and",           kElementwise | kCommutes,         2, kBools, Kind::Bool)                  \
  X(Or,           "or",            kElementwise | kCommutes,         2, kBools, Kind::Bool)                  \
  X(Not,          "not",           kElementwise,                     1, kBools, Kind::Bool)                  \
  X(Select,       "select",        kElementwise)     /* (condition, then, else); a scalar may pick */        \
  /* Between Int and Float. `ToInt` truncates a value that fits. Bits are always those of a float32. */      \
  X(ToFloat,      "to_float",      kElementwise,                     1, kInts, Kind::Float)                  \
  X(UintToFloat,  "uint_to_float", kElementwise,                     1, kInts, Kind::Float)                  \
  X(BitsFloat,    "bits_float",    kElementwise,                     1, kInts, Kind::Float)                  \
  X(ToInt,        "to_int",        kElementwise,                     1, kFloats, Kind::Int)                  \
  X(FloatBits,    "float_bits",    kElementwise,                     1, kFloats, Kind::Int)                  \
  /* Vectors. */                                                                                             \
  X(Splat,        "splat",         kAcrossLanes)                                                             \
  X(Pack,         "pack",          kAcrossLanes)                                                             \
  X(Ramp,         "ramp",          kAcrossLanes)     /* Int (base): base + lane * `imm` */                   \
  X(Extract,      "extract",       kAcrossLanes)     /* lane `imm` */                                        \
  X(Any,          "any",           kAcrossLanes)     /* whether a Bool holds in any cell of the tile */      \
  X(Above,        "above",         kPure)            /* (value, other): in the next lane; last, `other` */   \
  /* Recurrences. The offsets are Numbers, as a Load's indices, until `guard_cells`; then as a Read's. */    \
  X(Cell,         "cell",          kPure)            /* (dx, dy, dz): component `imm` of an earlier cell */  \
  X(Remember,     "remember",      kEffect)          /* (value): is this cell's component `imm` */           \
  /* (number): as it would be read back from an array of floats, with nothing known of it. */                \
  X(Stored,       "stored",        kPure)                                                                    \
  /* See `assume_ints`. */                                                                                   \
  X(Assume,       "assume",        kPure)            /* (whole): itself, if it is far within int32 */        \
  X(AssumeSmall,  "assume_small",  kPure)            /* (number): itself, if its size is below 2^24 */       \
  X(Strayed,      "strayed",       kHasValue)        /* Bool: whether any Assume so far was wrong */         \
  /* Arrays: input `imm`, one index for each axis. */                                                        \
  X(Load,         "load",          kReadsInput)      /* Numbers, truncated; 0 if out of range or NaN */      \
  X(Read,         "read",          kReadsInput)      /* Ints; unspecified if any is out of range */          \
  X(Fetch,        "fetch",         kReadsInput)      /* GLSL (column, row): a texel's four channels */       \
  X(FetchUniform, "fetch_uniform", kReadsInput)      /* as a BufferLoad, but of uniforms */                  \
  /* Wasm: a scalar or a vector at byte address + `imm`, which is not negative. Until `address_memory` */    \
  /* each cell of a tile may have its own address. If they store to one, the first cell's value wins. */     \
  X(MemLoad,      "mem_load",      kPure)            /* (address); no earlier MemStore in scope hits it */   \
  X(MemStore,     "mem_store",     kEffect)          /* (address, value) */                                  \
  /* WGSL: the element at `position`; or, if the type is a vector, the vector of that number. */             \
  X(BufferLoad,   "buffer_load",   kReadsInput)      /* (position) in input `imm`; any position is safe */   \
  X(BufferStore,  "buffer_store",  kEffect)          /* (position, value) in output `imm` */                 \
  X(InputStore,   "input_store",   kEffect)          /* the same in input `imm`, which is a history */       \
  X(Report,       "report",        kEffect)          /* (cell, site, detail): a fault, to the status */      \
  X(Barrier,      "barrier",       kEffect)          /* sees shared locals; if `imm`, InputStores too */     \
  X(Put,          "put",           kEffect)          /* (position, value) in a procedure's output */         \
  /* Mutable `locals[imm]`. The index is whole and in range. Unwritten elements hold anything. */            \
  X(LocalLoad,    "local_load",    kHasValue)        /* (index) */                                           \
  X(LocalStore,   "local_store",   0)                /* (index, value) */                                    \
  /* `natives[imm]` on its components; has lanes if it returns a vector. */                                  \
  X(Native,       "native",        kHasValue)                                                                \
  /* (condition, detail): the cell reports `faults[imm]`. */                                                 \
  X(Fault,        "fault",         kEffect)                                                                  \
  /* (condition): runs blocks[0] or blocks[1], whose yields are its results. */                              \
  X(If,           "if",            kControl)                                                                 \
  /* (first carried values): repeats blocks[0], whose yields are the next. */                                \
  X(Loop,         "loop",          kControl)                                                                 \
  /* (condition, the loop's results), directly in a loop's block. */                                         \
  X(BreakIf,      "break_if",      kControl)                                                                 \
  /* A Scope runs blocks[0], and an Exit leaves the one whose id is `imm`, and ends its own block. */        \
  /* Both are gone after `flatten_exits`. */                                                                 \
  X(Scope,        "scope",         kControl)                                                                 \
  X(Exit,         "exit",          kControl)
// clang-format on

enum class Op : uint8_t {
#define LOCKSTEP_ENUMERATOR(name, ...) name,
  LOCKSTEP_OPS(LOCKSTEP_ENUMERATOR)
#undef LOCKSTEP_ENUMERATOR
};

// The order of the rows means nothing. Ask for a trait, or add one.
bool operator<(Op, Op) = delete;
bool operator>(Op, Op) = delete;
bool operator<=(Op, Op) = delete;
bool operator>=(Op, Op) = delete;

/// The columns of a row after its name.
struct OpRow {
  uint16_t traits = 0;
  uint8_t operands = 0;
  uint8_t takes = 0;
  Kind gives = Kind::Void;  ///< Void: the kind of the operands
};

extern const OpRow kOpRows[];

inline const OpRow& row_of(Op op) { return kOpRows[static_cast<size_t>(op)]; }
inline bool has_trait(Op op, traits::Trait trait) { return (row_of(op).traits & trait) == trait; }

std::string_view name_of(Op op);

inline bool has_value(Op op) { return has_trait(op, traits::kHasValue); }
inline bool is_leaf(Op op) { return has_trait(op, traits::kLeaf); }
inline bool is_owned(Op op) { return has_trait(op, traits::kOwned); }
inline bool is_control(Op op) { return has_trait(op, traits::kControl); }
inline bool is_shift(Op op) { return has_trait(op, traits::kShift); }
inline bool commutes(Op op) { return has_trait(op, traits::kCommutes); }
inline bool reads_input(Op op) { return has_trait(op, traits::kReadsInput); }

/// Whether it acts outside the function, and so stays though nothing uses it.
inline bool has_effect(Op op) { return has_trait(op, traits::kEffect); }

/// Whether it may be moved, merged with its like, or dropped.
inline bool is_pure(Op op) { return has_trait(op, traits::kPure); }

/// Whether each lane of the result depends on the same lane of the operands, and on nothing else.
inline bool is_elementwise(Op op) { return has_trait(op, traits::kElementwise); }

/// Whether it makes a vector of scalars, or a scalar of a vector.
inline bool is_across_lanes(Op op) { return has_trait(op, traits::kAcrossLanes); }

/// Whether it sees only the low 32 bits of its operands, as JavaScript's bit operators do.
inline bool is_bit_operator(Op op) { return has_trait(op, traits::kOnBits); }

/// Whether it is a sum, a difference or a product: its low bits follow from those of its operands, and as a
/// float it may round though they are whole.
inline bool is_ring_operation(Op op) { return has_trait(op, traits::kRing); }

/// Whether `expand_math` must write it out.
inline bool is_library_math(Op op) { return has_trait(op, traits::kLibrary); }

/// Whether its value is that of the `Math` function of its name, which `call_math` gives.
inline bool is_engine_math(Op op) { return has_trait(op, traits::kEngineMath); }

}  // namespace lockstep::ir
