#include "bench/Race.h"

#include "test/accuracy/harness/Options.h"
#include "test/accuracy/harness/Ulp.h"

#include "llvm/Support/Alignment.h"
#include "llvm/Support/FormatVariadic.h"

#include <alloca.h>
#include <chrono>

using namespace llvm;

namespace fmath::measure {

constexpr size_t rounds = 40;
constexpr size_t pageBytes = 4096;
/// Long against the clock's resolution, short against the scheduler's slice.
constexpr double turnNanoseconds = 250'000;
constexpr size_t errorSamples = 1 << 18;

namespace {

/// The three arrays start at one offset in a page. No load then follows a store
/// with the same low address bits, which would stall whichever loop it hit.
class Arrays {
public:
  explicit Arrays(const Workload &workload) : length(workload.length) {
    constexpr size_t pageFloats = pageBytes / sizeof(float);
    size_t stride = alignTo(length + workload.misalignment, pageFloats);
    storage.resize(3 * stride + pageFloats);
    size_t padding =
        offsetToAlignedAddr(storage.data(), Align(pageBytes)) / sizeof(float);
    x = &storage[padding + workload.misalignment];
    y = x + stride;
    out = y + stride;

    Random random(requestedSeed());
    for (size_t i = 0; i < length; ++i) {
      Arguments arguments = workload.draw(random);
      x[i] = arguments.x;
      y[i] = arguments.y;
    }
  }
  Arrays(const Arrays &) = delete;
  Arrays &operator=(const Arrays &) = delete;

  void run(Loop loop) const { loop(out, x, y, length); }

  size_t length;
  float *x;
  float *y;
  float *out;

private:
  std::vector<float> storage;
};

} // namespace

static double nanosecondsFor(Loop loop, const Arrays &arrays, size_t calls) {
  auto start = std::chrono::steady_clock::now();
  for (size_t i = 0; i < calls; ++i)
    arrays.run(loop);
  auto elapsed = std::chrono::steady_clock::now() - start;
  return std::chrono::duration<double, std::nano>(elapsed).count();
}

/// The turn is a series of ever longer runs, so that its last and only timed
/// run finds the caches, the predictors and the vector units warm.
static double takeTurn(Loop loop, const Arrays &arrays) {
  for (size_t calls = 1;; calls *= 2) {
    double nanoseconds = nanosecondsFor(loop, arrays, calls);
    if (nanoseconds >= turnNanoseconds)
      return nanoseconds / static_cast<double>(calls * arrays.length);
  }
}

/// Where a loop's spills fall in the page can slow it down. Each round has the
/// stack elsewhere, so that no entrant is unlucky throughout.
static void runRound(MutableArrayRef<Heat> heats, size_t stackOffset) {
  auto *padding = static_cast<volatile char *>(alloca(stackOffset + 1));
  *padding = 0;
  for (Heat &heat : heats) {
    Arrays arrays(heat.workload);
    for (Entry &entry : heat.entries)
      if (entry.loop)
        entry.time = std::min(entry.time, takeTurn(entry.loop, arrays));
  }
}

void race(MutableArrayRef<Heat> heats) {
  for (size_t round = 0; round < rounds; ++round)
    runRound(heats, round * pageBytes / rounds);
}

static void sampleErrors(const MathFunction &function, Heat &heat) {
  Arrays arrays({heat.workload.draw, errorSamples});
  for (Entry &entry : heat.entries) {
    if (!entry.loop)
      continue;
    arrays.run(entry.loop);
    for (size_t i = 0; i < arrays.length; ++i) {
      double exact = function.reference(arrays.x[i], arrays.y[i]);
      entry.error =
          std::max(entry.error, ulpError(arrays.out[i], exact, ulpOf(exact)));
    }
  }
}

Heat prepareHeat(ArrayRef<Entrant> entrants, const Task &task) {
  Heat heat = {buildEntries(entrants, task),
               {std::bind_front(drawTimedRange, task.function)}};
  sampleErrors(task.function, heat);
  if (double error = heat.entries.front().error; error > requestedUlp())
    exitOnError(createStringError(formatv("fmathc's {0} is off by {1} ULP",
                                          task.function.floatName(), error)));
  return heat;
}

double worstDistance(Loop loop, Loop reference, const Workload &workload) {
  Arrays results(workload);
  Arrays expected(workload);
  results.run(loop);
  expected.run(reference);
  double worst = 0;
  for (size_t i = 0; i < workload.length; ++i)
    worst = std::max(worst, ulpError(results.out[i], expected.out[i],
                                     ulpOf(expected.out[i])));
  return worst;
}

} // namespace fmath::measure
