// Reads a kernel and its inputs as JSON (see interpreter.js), lowers it, and prints what the reference
// interpreter gives for each cell.
#include <cstdlib>
#include <iostream>
#include <iterator>
#include <nlohmann/json.hpp>
#include <sstream>
#include <stdexcept>

#include "ir/interpret.h"
#include "ir/text.h"
#include "ir/validate.h"
#include "lower/lower.h"

namespace lockstep {
namespace {

void add_input(const nlohmann::json& given, ir::Signature& signature, ir::Environment& environment) {
  ir::InputValue& value = environment.inputs.emplace_back(ir::InputValue{{}, given["shape"]});
  std::istringstream elements(given["elements"].get<std::string>());
  for (std::string word; elements >> word;) value.elements.push_back(std::strtod(word.c_str(), nullptr));

  ir::Input& input = signature.inputs.emplace_back(ir::Input{.constant_name = given["name"]});
  if (given["boolean"].get<bool>()) input.kind = ir::Input::Kind::Boolean;
  if (!value.shape.empty()) {
    input.kind = ir::Input::Kind::Array;
    input.layout = ir::lay_out(value.shape, ir::Format::Float32);
  } else if (!input.constant_name.empty()) {
    input.value = value.elements[0];
  }
}

void interpret(const lower::Program& program, const nlohmann::json& request) {
  ir::Signature signature;
  ir::Environment environment;
  for (const nlohmann::json& input : request["inputs"]) add_input(input, signature, environment);
  ir::Grid& grid = signature.grid;
  grid.rank = static_cast<int>(request["output"].size());
  for (int axis = 0; axis < grid.rank; ++axis) grid.size[axis] = request["output"][axis];

  const ir::Function fn = lower::lower(program, signature);
  if (const std::string flaw = ir::validate(fn); !flaw.empty()) throw std::runtime_error(flaw);
  ir::Interpreter interpreter(fn, environment);
  const auto [width, height, depth] = grid.size;
  for (int i = 0; i < width * height * depth; ++i) {
    const ir::Outcome cell = interpreter.run(i % width, i / width % height, i / (width * height));
    if (cell.fault) throw std::runtime_error("a fault at " + fn.faults[cell.fault->site].subject);
    for (const double value : cell.values) std::cout << ir::number_text(value) << ' ';
  }
}

}  // namespace
}  // namespace lockstep

int main() {
  const auto request = nlohmann::json::parse(std::string(std::istreambuf_iterator<char>(std::cin), {}));
  const lockstep::lower::Program program{.source = request["source"]};
  try {
    lockstep::interpret(program, request);
    return 0;
  } catch (lockstep::SourceError& error) {
    lockstep::lower::locate(program, error);
    std::cerr << describe(error);
  } catch (const std::runtime_error& error) {
    std::cerr << error.what();
  }
  return 1;
}
