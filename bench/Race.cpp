#include "bench/Race.h"

#include "test/accuracy/harness/Options.h"
#include "test/accuracy/harness/Ulp.h"

#include "llvm/Support/Alignment.h"
#include "llvm/Support/FormatVariadic.h"

#include <alloca.h>
#include <chrono>
#include <list>

using namespace llvm;

namespace fmath::measure {

static cl::opt<unsigned>
    rounds("rounds", cl::init(200), cl::cat(toolOptions()),
           cl::desc("Turns of each entrant (default 200)"));

constexpr size_t pageBytes = 4096;
/// Long against the clock's resolution, short against the scheduler's slice.
constexpr double turnNanoseconds = 40'000;
constexpr size_t errorSamples = 1 << 17;
/// Longer arrays repeat their contents, and get few rounds.
constexpr size_t mostDraws = 1 << 17;
constexpr size_t fewRounds = 3;

namespace {

/// The three arrays start at one offset in a page. No load then follows a store
/// with the same low address bits, which would stall whichever loop it hit.
class Arrays {
public:
  explicit Arrays(const Workload &workload)
      : format(workload.format), length(workload.length) {
    size_t offset = workload.misalignment * format.bytes;
    size_t stride = alignTo(offset + length * format.bytes, pageBytes);
    storage.resize(3 * stride + pageBytes);
    x = &storage[offsetToAlignedAddr(storage.data(), Align(pageBytes)) +
                 offset];
    y = x + stride;
    out = y + stride;

    Random random(requestedSeed());
    for (size_t i = 0; i < length; ++i) {
      Arguments arguments =
          i < mostDraws ? workload.draw(random) : argumentsAt(i - mostDraws);
      format.store(x, i, arguments.x);
      format.store(y, i, arguments.y);
    }
  }
  Arrays(const Arrays &) = delete;
  Arrays &operator=(const Arrays &) = delete;

  void run(Loop loop) const { loop(out, x, y, length); }
  Arguments argumentsAt(size_t i) const {
    return {format.load(x, i), format.load(y, i)};
  }
  double resultAt(size_t i) const { return format.load(out, i); }

  const Format format;
  const size_t length;

private:
  std::vector<char> storage;
  char *x;
  char *y;
  char *out;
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
  if (arrays.length <= mostDraws)
    arrays.run(loop);
  for (size_t calls = 1;; calls *= 2) {
    double nanoseconds = nanosecondsFor(loop, arrays, calls);
    if (nanoseconds >= turnNanoseconds)
      return nanoseconds / static_cast<double>(calls * arrays.length);
  }
}

/// Where a loop's spills fall in the page can slow it down. Each round has the
/// stack elsewhere, so that no entrant is unlucky throughout.
[[gnu::noinline]] static void takeTurns(Heat &heat, const Arrays &arrays,
                                        size_t round) {
  auto *padding =
      static_cast<volatile char *>(alloca(round * 208 % pageBytes + 1));
  *padding = 0;
  for (Entry &entry : heat.entries)
    if (entry.loop)
      entry.time = std::min(entry.time, takeTurn(entry.loop, arrays));
}

void race(MutableArrayRef<Heat> heats) {
  std::list<std::pair<Heat &, Arrays>> together;
  for (Heat &heat : heats) {
    if (heat.workload.length <= mostDraws) {
      together.emplace_back(heat, heat.workload);
      continue;
    }
    Arrays arrays(heat.workload);
    for (size_t round = 0; round < fewRounds; ++round)
      takeTurns(heat, arrays, round);
  }
  for (size_t round = 0; round < std::max(1U, rounds.getValue()); ++round)
    for (auto &[heat, arrays] : together)
      takeTurns(heat, arrays, round);
}

static void sampleErrors(const MathFunction &function, Heat &heat) {
  Arrays arrays({function.format, heat.workload.draw, errorSamples});
  std::vector<long double> exact(errorSamples);
  for (auto [i, value] : enumerate(exact))
    value = function.reference(arrays.argumentsAt(i));
  for (Entry &entry : heat.entries) {
    if (!entry.loop)
      continue;
    arrays.run(entry.loop);
    for (auto [i, value] : enumerate(exact))
      entry.error = std::max(entry.error, ulpError(arrays.resultAt(i), value,
                                                   function.format.isFloat()));
  }
}

Heat prepareHeat(ArrayRef<Entrant> entrants, const Task &task) {
  const MathFunction &function = task.function;
  Heat heat = {buildEntries(entrants, task),
               {function.format, std::bind_front(drawTimedRange, function)}};
  sampleErrors(function, heat);
  for (auto [entrant, entry] : zip_equal(entrants, heat.entries))
    if (entrant.bound != 0 && entry.error > entrant.bound)
      exitOnError(
          createStringError(formatv("{0} of {1} is off by {2} ULP",
                                    function.name, entrant.name, entry.error)));
  return heat;
}

double worstDistance(Loop loop, Loop reference, const Workload &workload) {
  Arrays results(workload);
  Arrays expected(workload);
  results.run(loop);
  expected.run(reference);
  double worst = 0;
  for (size_t i = 0; i < workload.length; ++i)
    worst = std::max(worst, ulpError(results.resultAt(i), expected.resultAt(i),
                                     workload.format.isFloat()));
  return worst;
}

} // namespace fmath::measure
