#include "bench/AgainstLibm.h"

#include "bench/Race.h"
#include "bench/Report.h"
#include "test/accuracy/harness/Options.h"

#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace fmath::measure {

constexpr Shape unvectorizedLoop = {"unvectorized", R"(
LOOP(unvectorized) {
#pragma clang loop vectorize(disable) interleave(disable) unroll(disable)
  for (size_t i = 0; i < n; ++i)
    out[i] = CALL(x[i], y[i]);
})"};

/// The link is one multiply-add, which leaves the arguments as they are.
constexpr Shape dependentLoop = {"dependent", R"(
LOOP(dependent) {
  Real last = 0;
  for (size_t i = 0; i < n; ++i) {
    out[i] = last = CALL(x[i] + last * 0, y[i]);
    if (HAS_TWO_PARTS)
      last += y[i];
  }
})"};

namespace {
struct Scenario {
  std::string name;
  Distribution draw = drawTimedRange;
  size_t length = Workload().length;
  size_t misalignment = 0;
  const Shape *shape = &plainLoop;
};
} // namespace

/// libm is the last.
static std::vector<Entrant> entrantsFor(const Format &format) {
  std::vector<Entrant> entrants;
  append_range(entrants, map_range(requestedBounds(format), fmathcEntrant));
  entrants.push_back(libmEntrant());
  return entrants;
}

static void compareWithLibm(ArrayRef<MathFunction> functions, const Isa &isa,
                            ArrayRef<Scenario> scenarios, StringRef title) {
  std::vector<Heat> heats;
  for (const MathFunction &function : functions) {
    const Shape *lastShape = nullptr;
    for (const Scenario &scenario : scenarios) {
      bool isBuilt = std::exchange(lastShape, scenario.shape) == scenario.shape;
      heats.push_back(isBuilt ? heats.back()
                              : prepareHeat(entrantsFor(function.format),
                                            {function, isa, *scenario.shape}));
      heats.back().workload = {function.format,
                               std::bind_front(scenario.draw, function),
                               scenario.length, scenario.misalignment};
    }
  }
  race(heats);

  Row heading = {"Function"};
  append_range(heading, map_range(scenarios, std::mem_fn(&Scenario::name)));
  std::vector<Entrant> entrants = entrantsFor(functions.front().format);
  for (auto [own, entrant] : enumerate(drop_end(entrants))) {
    RatioTable table(heading);
    for (auto [index, heat] : enumerate(heats)) {
      const Entry &entry = heat.entries[own];
      if (!entry.loop)
        continue;
      if (index % scenarios.size() == 0)
        table.startRow({functions[index / scenarios.size()].name});
      table.addRatio(heat.entries.back().time / entry.time,
                     formatTime(entry.time) + ", ");
    }
    table.print(title + ", " + entrant.name +
                ": ns per element, and the speed-up over libm");
  }
}

void compareScalars(ArrayRef<MathFunction> functions, const Isa &isa) {
  compareWithLibm(functions, isa,
                  {{.name = "Throughput", .shape = &unvectorizedLoop},
                   {.name = "Latency", .shape = &dependentLoop}},
                  "Scalar calls");
}

void compareLengths(ArrayRef<MathFunction> functions, const Isa &isa) {
  std::vector<Scenario> scenarios;
  for (size_t length : {3, 7, 10, 31, 100, 1'023, 10'000, 10'000'000})
    scenarios.push_back({.name = formatv("{0:N}", length), .length = length});
  compareWithLibm(functions, isa, scenarios, "Lengths");
}

/// This takes sin to 10^5, and tanh and erf far into saturation.
static Arguments drawWideRange(const MathFunction &function, Random &random) {
  Arguments arguments = drawTimedRange(function, random);
  return {arguments.x * 1000, arguments.y * 1000};
}

/// Inside the function's domain.
static Arguments drawAnySize(const MathFunction &function, Random &random) {
  auto draw = [&] { return random.sign() * random.logUniform({1e-9, 1e5}); };
  while (true)
    if (Arguments arguments = {draw(), draw()};
        !std::isnan(function.inDouble(arguments.x, arguments.y)))
      return arguments;
}

/// Most results of exp underflow to zero.
static Arguments drawUnderflowOrZero(const MathFunction &function,
                                     Random &random) {
  Arguments arguments = drawTimedRange(function, random);
  if (function.math.starts_with("exp"))
    arguments.x = random.uniform({-2000, 0});
  else if (random.below(10) == 0)
    arguments.x = 0;
  return arguments;
}

static Arguments drawSomeSpecial(const MathFunction &function, Random &random) {
  Arguments arguments = drawTimedRange(function, random);
  if (random.below(100) == 0)
    arguments.x = random.special(function.format);
  return arguments;
}

void compareUntuned(ArrayRef<MathFunction> functions, const Isa &isa) {
  compareWithLibm(functions, isa,
                  {{"Timed range"},
                   {.name = "Unaligned", .misalignment = 1},
                   {"Range times 1,000", drawWideRange},
                   {"Sizes 1e-9 to 1e5", drawAnySize},
                   {"10% zeros; exp to -2,000", drawUnderflowOrZero},
                   {"1% special values", drawSomeSpecial},
                   {"Any bit pattern", drawAnyBits}},
                  "Untuned inputs");
}

} // namespace fmath::measure
