#pragma once

namespace lockstep::runtime {

/// Windows resets a GPU that spends two seconds on one submission.
/// A weak one does this many operations in a tenth of a second.
inline constexpr double kOperationsPerSubmission = 4e9;

/// Of one core, roughly.
inline constexpr double kOperationsPerMillisecond = 1e7;

/// An engine swaps in its optimised WebAssembly only between calls, so a call lasts a few milliseconds.
inline constexpr double kOperationsPerCall = 3e7;

/// A rectangle of tiles, fragments or workgroups.
struct Band {
  int column = 0;
  int row = 0;
  int columns = 0;
  int rows = 0;

  bool operator==(const Band&) const = default;
};

/// Cuts a rectangle into bands of about `most` items each: whole rows if those are short enough, else parts
/// of rows. A band starts a multiple of `step` from the corner, along both axes.
class Bands {
 public:
  Bands(const Band& area, double most, int step);

  [[nodiscard]] int size() const;
  Band operator[](int index) const;

 private:
  Band area_;
  int band_columns_;
  int band_rows_;
};

}  // namespace lockstep::runtime
