// The inputs of the quick and the exhaustive mode.

#ifndef FMATH_TEST_ACCURACY_INPUTS_H
#define FMATH_TEST_ACCURACY_INPUTS_H

#include "test/accuracy/harness/Values.h"

#include <array>
#include <functional>

namespace fmath::measure {

/// Small enough for the cache, and a multiple of any vector loop's step.
constexpr size_t blockSize = 2048;
using Floats = std::array<float, blockSize>;

struct Block {
  Floats x;
  Floats y;

  Arguments get(size_t i) const { return {x[i], y[i]}; }
  void set(size_t i, Arguments arguments) {
    x[i] = arguments.x;
    y[i] = arguments.y;
  }
};

/// Any block can be made on its own, so threads share no state.
struct InputSet {
  uint64_t blocks;
  std::function<void(uint64_t index, Block &)> fill;
  /// A cut skips the blocks of a sweep that lie outside it. Any other input
  /// outside it is replaced by one inside.
  bool isSweep = false;
};

std::vector<InputSet> quickInputs(const MathFunction &function, uint64_t seed);

/// Every float; for two arguments, 10^8 samples and all pairs of edge values.
std::vector<InputSet> exhaustiveInputs(const MathFunction &function,
                                       uint64_t seed);

} // namespace fmath::measure

#endif
