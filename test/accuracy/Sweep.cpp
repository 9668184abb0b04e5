#include "test/accuracy/Sweep.h"

#include "test/accuracy/WideVectors.h"

namespace fmath::measure {

/// By a cubic through four evenly spaced values. A fifth bounds its error.
[[gnu::always_inline]] static inline bool
interpolate(const MathFunction &function, double first, double last,
            Values<double> &reference) {
  constexpr int steps = 4;
  std::array<double, steps + 1> differences;
  for (int i = 0; i <= steps; ++i)
    differences[i] = function.inDouble(first + (last - first) * i / steps, 0);
  double start = differences[0];
  double least = std::min(std::abs(start), std::abs(differences[steps]));
  if (std::ranges::all_of(differences, [&](double value) {
        return value == start || (std::isnan(value) && std::isnan(start));
      })) {
    reference.fill(start);
    return true;
  }
  if (std::signbit(start) != std::signbit(differences[steps]))
    return false;

  for (int order = 1; order <= steps; ++order)
    for (int i = steps; i >= order; --i)
      differences[i] = (differences[i] - differences[i - 1]) / order;
  // The last is a 24th of the fourth difference, and bounds the cubic's error.
  if (!(24 * std::abs(differences[steps]) < sweepDoubt / 32 * least))
    return false;
  for (int i = 0; i < int{blockSize}; ++i) {
    double t = i * (double{steps} / (blockSize - 1));
    reference[i] =
        start + t * (differences[1] +
                     (t - 1) * (differences[2] + (t - 2) * differences[3]));
  }
  return true;
}

/// By the angle sum formulas, which double the known part of the run each time.
[[gnu::always_inline]] static inline void rotate(const MathFunction &function,
                                                 const Values<float> &x,
                                                 Values<double> &reference) {
  Values<double> sines;
  Values<double> cosines;
  sincos(x[0], sines.data(), cosines.data());
  for (size_t known = 1; known < blockSize; known *= 2) {
    // Every block of a binade turns by the same angles.
    struct Turn {
      double angle, sine, cosine;
    };
    thread_local std::array<Turn, 512> turns = {};
    double angle = double{x[known]} - x[0];
    Turn &turn = turns[(2 * std::ilogb(angle) + (angle < 0)) % turns.size()];
    if (std::exchange(turn.angle, angle) != angle)
      sincos(angle, &turn.sine, &turn.cosine);
    auto [_, sine, cosine] = turn;
    for (size_t i = 0; i < known; ++i) {
      sines[known + i] = sines[i] * cosine + cosines[i] * sine;
      cosines[known + i] = cosines[i] * cosine - sines[i] * sine;
    }
  }
  if (function.math == "tan")
    for (size_t i = 0; i < blockSize; ++i)
      reference[i] = sines[i] / cosines[i];
  else
    reference = function.math == "sin" ? sines : cosines;
  // The error is absolute, below 2^-48, so too large beside a zero or a pole.
  for (size_t i = 0; i < blockSize; ++i)
    if (std::abs(sines[i] * cosines[i]) < 0x1p-48 / sweepDoubt) [[unlikely]]
      reference[i] = function.inDouble(x[i], 0);
}

bool sweepReference(const MathFunction &function, const Values<float> &x,
                    Values<double> &reference) {
  if (x.front() == 0 || std::isinf(x.front()))
    return false;
  return withWideVectors([&] {
    if (!function.isPeriodic() || !(std::abs(x.front()) >= 1))
      return interpolate(function, x.front(), x.back(), reference);
    rotate(function, x, reference);
    return true;
  });
}

} // namespace fmath::measure
