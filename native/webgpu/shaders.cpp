#include "webgpu/shaders.h"

#include <array>

#include "ir/element.h"
#include "ir/layout.h"
#include "runtime/mover.h"
#include "wgsl/status.h"

namespace lockstep::webgpu {
namespace {

constexpr const char* kUniforms = R"(struct Given { first: vec2i, @size(8) tag: i32, a: vec4i, b: vec4i }
@group(0) @binding(0) var<uniform> given: Given;
)";

constexpr const char* kFrom = "read> origin: array<u32>";
constexpr const char* kTo = "read_write> goal: array<u32>";
constexpr const char* kPlaces = "read_write> places: array<i32>";

static_assert(static_cast<int>(ir::Format::Int32) == 1 && static_cast<int>(ir::Format::Uint32) == 2);

// As a float, a large whole number is rounded, but never into range.
constexpr const char* kLocate = R"(let bits = origin[given.a.y + i * given.a.z];
  let is_float = given.a.w == 0;
  let real = select(select(f32(bits), f32(i32(bits)), given.a.w == 1), bitcast<f32>(bits), is_float);
  let index = select(i32(bits), i32(real), is_float);
  let is_fraction = is_float && ((bits & 0x7fffffffu) >= 0x7f800000u || real != floor(real));
  if (is_fraction || u32(index) >= u32(given.b.x)) { report(given.tag, i, given.b.z, real); }
  places[i] = select(places[i], given.b.w, given.b.z == 0) + index * given.b.y;)";

static_assert(static_cast<int>(ir::Element::Float32) == 2 && static_cast<int>(ir::Element::Int32) == 3 &&
              static_cast<int>(ir::Element::Uint8) == 8 && static_cast<int>(runtime::Combine::Max) == 3);
// Only whole numbers have atomic sums. For the rest an item tries until no other has come between. Its bits
// are compared, since a driver need not order NaN, which wins.
constexpr const char* kAccumulate = R"(let value = origin[given.a.y + i * given.a.z];
  let at = places[given.b.x + i * given.b.y];
  let is_float = given.a.w == 2;
  let adds = given.b.z == 1;
  if (adds && !is_float && given.a.w != 8) { atomicAdd(&goal[at], value); return; }
  var old = atomicLoad(&goal[at]);
  loop {
    let both = vec2u(old, value);
    let signs = select(vec2u(0u), vec2u(0x7fffffffu), both > vec2u(0x7fffffffu));
    let turn = select(0u, 0x80000000u, is_float || given.a.w == 3) ^ select(0u, 0xffffffffu, given.b.z == 3);
    var ranks = select(both, both ^ signs, is_float) ^ vec2u(turn);
    if (is_float) { ranks = select(ranks, vec2u(0u), (both & vec2u(0x7fffffffu)) > vec2u(0x7f800000u)); }
    let sum = select((old + value) & 255u, bitcast<u32>(bitcast<f32>(old) + bitcast<f32>(value)), is_float);
    let next = select(select(old, value, ranks.y < ranks.x), sum, adds);
    if (next == old) { break; }
    let swap = atomicCompareExchangeWeak(&goal[at], old, next);
    if (swap.exchanged) { break; }
    old = swap.old_value;
  })";

struct ShaderText {
  std::array<const char*, 3> buffers;
  const char* body;
};

// In the order of Move.
constexpr std::array<ShaderText, kMoves> kShaderTexts = {{
    {{"read> origin: array<vec4u>", "read_write> goal: array<vec4u>"}, "goal[given.a.y + i] = origin[i];"},
    {{kFrom, kTo, "read> moves: array<vec2i>"}, "goal[moves[i].y] = origin[moves[i].x];"},
    {{kFrom, kPlaces}, kLocate},
    {{"read_write> goal: array<atomic<u32>>", kPlaces}, "atomicStore(&goal[places[i]], 0u);"},
    {{"read_write> goal: array<atomic<u32>>", kPlaces}, "atomicMax(&goal[places[i]], u32(i));"},
    {{kTo, kPlaces}, "if (goal[places[i]] != u32(i)) { places[i] = -1; }"},
    {{kFrom, kTo, kPlaces}, "if (places[i] >= 0) { goal[places[i]] = origin[i]; }"},
    {{kFrom, "read> places: array<i32>", "read_write> goal: array<atomic<u32>>"}, kAccumulate},
}};

std::string storage(int binding, const char* declaration) {
  return "@group(0) @binding(" + std::to_string(binding) + ") var<storage, " + declaration + ";\n";
}

}  // namespace

std::string move_shader(Move move, bool is_checked) {
  const ShaderText& text = kShaderTexts[static_cast<size_t>(move)];
  std::string code = kUniforms;
  int binding = 1;
  for (const char* buffer : text.buffers) code += buffer == nullptr ? "" : storage(binding++, buffer);
  if (move == Move::Locate) code += wgsl::status_source(binding);
  if (is_checked) code += storage(binding, "read> status: array<u32>");
  return code + "@compute @workgroup_size(" + std::to_string(kItemsInWorkgroup) + R"()
fn main(@builtin(global_invocation_id) id: vec3u) {
  let i = given.first.x + i32(id.x);
  if (i >= given.a.x)" +
         (is_checked ? " || status[0] != 0u" : "") + ") { return; }\n  " + text.body + "\n}\n";
}

// The second count depends on a float, so that no compiler works it out without the loop.
std::string loop_probe_shader() {
  return "// A probe of the driver.\n" + (kUniforms + storage(1, kTo)) + R"(@compute @workgroup_size(1)
fn main() {
  var seen = 0.0;
  for (var turn = 0; turn < given.a.x; turn++) { seen = abs(seen) + f32(given.a.y); }
  goal[0] = u32(seen < f32(given.a.x));
}
)";
}

std::string picture_shader() {
  return kUniforms + storage(1, kFrom) + R"(@vertex
fn corner(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {
  return vec4f(f32(i & 1u) * 4.0 - 1.0, f32(i >> 1u) * 4.0 - 1.0, 0.0, 1.0);
}
@fragment
fn pixel(@builtin(position) place: vec4f) -> @location(0) vec4f {
  let row = given.a.y - 1 - i32(place.y);
  return vec4f(unpack4x8unorm(origin[row * given.a.x + i32(place.x)]).rgb, 1.0);
}
)";
}

}  // namespace lockstep::webgpu
