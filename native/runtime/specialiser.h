#pragma once

#include <optional>
#include <vector>

#include "ir/signature.h"
#include "ir/target.h"
#include "runtime/request.h"
#include "runtime/settings.h"

namespace lockstep::runtime {

/// Chooses the signature for a call that no form fits. The first is as narrow as pays; after that, whatever
/// has been seen to change is made general, for good. So a kernel is compiled only a few times.
class Specialiser {
 public:
  Specialiser(const Settings& settings, const ir::Target& target) : settings_(settings), target_(target) {}

  /// One that has seen no call, and compiles in every size whatever the settings ask.
  static Specialiser narrowest(Settings settings, const ir::Target& target);

  /// Leaves `constant_name` and `description` to the caller.
  ir::Signature specialise(const Request& request);

  /// Makes the class of a scalar that the kernel divides by as narrow as speeds that up. Gives whether it
  /// did.
  static bool narrow_divisor(ir::Input& input, double value);

  /// From now on, every scalar argument may be any number, and no array travels as uniforms.
  void assume_nothing() { assumes_nothing_ = true; }

 private:
  /// What earlier signatures said of one input.
  struct History {
    std::optional<ir::Input> whole;  ///< the class for its whole numbers
    bool whole_is_size = false;
    bool was_fraction = false;

    std::array<std::optional<ir::Input>, ir::kMaxRank> arrays;  ///< the latest of each rank
    bool changed_shape = false;
    bool was_resident = false;
    bool was_unaligned = false;
  };

  ir::Input array(const Argument& argument, History& history, bool starts_dynamic) const;
  ir::Input scalar(double value, History& history, const ir::Signature& sizes) const;
  ir::Grid grid(const ir::Grid& wanted);

  Settings settings_;
  ir::Target target_;
  std::vector<History> arguments_;
  std::vector<History> constants_;
  std::optional<ir::Grid> grid_;
  int signatures_ = 0;
  bool assumes_nothing_ = false;
};

}  // namespace lockstep::runtime
