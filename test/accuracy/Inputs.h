// The inputs of a run, in blocks.

#ifndef FMATH_TEST_ACCURACY_INPUTS_H
#define FMATH_TEST_ACCURACY_INPUTS_H

#include "test/accuracy/harness/Values.h"

#include <array>
#include <functional>

namespace fmath::measure {

/// Small enough for the cache, and a multiple of any vector loop's step.
constexpr size_t blockSize = 1024;

template <typename T>
struct alignas(64) Values : std::array<T, blockSize> {};

template <typename T>
struct Block {
  Values<T> x;
  Values<T> y;

  Arguments get(size_t i) const { return {x[i], y[i]}; }
  void set(size_t i, Arguments arguments) {
    Format::of<T>().store(x.data(), i, arguments.x);
    Format::of<T>().store(y.data(), i, arguments.y);
  }
};

/// Any block can be made on its own, so threads share no state.
struct InputSet {
  uint64_t blocks;
  /// Fills two arrays of the function's format.
  std::function<void(uint64_t index, void *x, void *y)> fill;
  /// One block in this many also runs in the other kinds of loop.
  uint64_t rearrangeEvery = 1;
  /// Whether each block is a run of consecutive floats. A cut skips those that
  /// lie outside it; other inputs outside it are replaced by ones inside.
  bool isSweep = false;
};

/// The edges and about this many samples.
std::vector<InputSet> sampledInputs(const MathFunction &function,
                                    uint64_t samples, uint64_t seed);

/// Whether there are few enough inputs to try them all.
inline bool isExhaustible(const MathFunction &function) {
  return function.arity == 1 && function.format.isFloat();
}

/// Every input, or else the edges and 10^8 samples.
std::vector<InputSet> fullInputs(const MathFunction &function, uint64_t seed);

} // namespace fmath::measure

#endif
