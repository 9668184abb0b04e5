#include "test/accuracy/Inputs.h"

#include "test/accuracy/Edges.h"
#include "test/accuracy/Samples.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/MathExtras.h"

namespace fmath::measure {

constexpr uint64_t floatCount = 1ULL << 32;
constexpr uint64_t fullSamples = 100'000'000;
/// Enough for all pairs of floats near powers of two.
constexpr uint64_t mostEdges = 3'000'000;
/// Its multiples meet every residue of a smaller count, in a scattered order.
constexpr uint64_t largePrime = 2'654'435'761;
constexpr uint64_t unlimited = -1;

/// `blockAt(index)` returns the function that gives that block's arguments.
template <typename BlockAt>
static InputSet generated(uint64_t count, Format format,
                          const BlockAt &blockAt) {
  return {llvm::divideCeil(count, blockSize),
          [=](uint64_t index, void *x, void *y) {
            auto next = blockAt(index);
            for (size_t i = 0; i < blockSize; ++i) {
              Arguments arguments = next();
              format.store(x, i, arguments.x);
              format.store(y, i, arguments.y);
            }
          }};
}

/// All pairs from the two lists, or if those are too many, `limit` of them.
static InputSet pairs(const std::vector<double> &xs,
                      const std::vector<double> &ys, Format format,
                      uint64_t limit = unlimited) {
  uint64_t count = xs.size() * ys.size();
  uint64_t stride = count > limit ? largePrime : 1;
  auto lists = std::make_shared<std::array<std::vector<double>, 2>>();
  *lists = {xs, ys};
  return generated(std::min(count, limit), format, [=](uint64_t index) {
    return [&, next = index * blockSize]() mutable {
      const auto &[first, second] = *lists;
      uint64_t pair = next++ * stride % count;
      return Arguments{first[pair % first.size()], second[pair / first.size()]};
    };
  });
}

static std::vector<InputSet> edges(const MathFunction &function,
                                   uint64_t limit) {
  const Format &format = function.format;
  std::vector<double> special = specialEdges(format);
  std::vector<double> landmarks = landmarkEdges(function);
  std::vector<double> powers = powersOfTwo(format);
  if (function.arity == 1)
    return {pairs(special, {0}, format), pairs(landmarks, {0}, format, limit),
            pairs(powers, {0}, format, limit),
            pairs(reductionEdges(function), {0}, format, limit)};
  llvm::append_range(landmarks, special);
  return {pairs(special, special, format),
          pairs(landmarks, landmarks, format, 4 * limit),
          pairs(landmarks, powers, format, limit),
          pairs(powers, landmarks, format, limit),
          pairs(powers, powers, format, limit)};
}

static InputSet sampled(const MathFunction &function, uint64_t count,
                        uint64_t seed) {
  return generated(count, function.format,
                   [seed, draws = distributionsFor(function)](uint64_t index) {
                     return [&draw = draws[index % draws.size()],
                             random =
                                 Random(seed * floatCount + index)]() mutable {
                       return draw(random);
                     };
                   });
}

/// About `count` floats, at an odd stride to meet every pattern of low bits.
static InputSet stridedFloats(uint64_t count, uint64_t seed) {
  uint64_t stride = floatCount / count | 1;
  Format format = Format::of<float>();
  return generated(count, format, [=](uint64_t index) {
    return [=, next = index * blockSize]() mutable {
      return Arguments{format.ofBits(next++ * stride + seed), 0};
    };
  });
}

/// The blocks are scattered, so that the worst error so far seldom grows.
static InputSet runsOfFloats(uint64_t count) {
  return {.blocks = llvm::divideCeil(count, blockSize),
          .fill =
              [](uint64_t index, void *x, void *y) {
                auto first =
                    static_cast<uint32_t>(index * largePrime * blockSize);
                for (uint32_t i = 0; i < blockSize; ++i) {
                  static_cast<float *>(x)[i] = std::bit_cast<float>(first + i);
                  static_cast<float *>(y)[i] = 0;
                }
              },
          .rearrangeEvery = 1021,
          .isSweep = true};
}

std::vector<InputSet> sampledInputs(const MathFunction &function,
                                    uint64_t samples, uint64_t seed) {
  uint64_t share = llvm::divideCeil(samples, function.arity == 1 ? 2 : 8);
  std::vector<InputSet> sets = edges(function, std::min(share, mostEdges));
  sets.push_back(sampled(function, samples, seed));
  // A prime, so that every distribution has its turn.
  for (InputSet &set : sets)
    if (set.blocks * blockSize >= mostEdges)
      set.rearrangeEvery = 31;
  if (isExhaustible(function))
    llvm::append_values(sets, stridedFloats(llvm::divideCeil(samples, 2), seed),
                        runsOfFloats(samples));
  return sets;
}

std::vector<InputSet> fullInputs(const MathFunction &function, uint64_t seed) {
  if (!isExhaustible(function))
    return sampledInputs(function, fullSamples, seed);
  std::vector<InputSet> sets = edges(function, mostEdges);
  sets.push_back(runsOfFloats(floatCount));
  return sets;
}

} // namespace fmath::measure
