#include "bench/Sections.h"

#include "bench/Peers.h"
#include "bench/Race.h"
#include "bench/Report.h"
#include "test/accuracy/harness/Options.h"

#include "llvm/Support/FormatVariadic.h"

#include <cmath>

using namespace llvm;

namespace fmath::measure {

/// Libraries that promise "3.5 ULP" or "4 ULP" are one class.
static double peerErrorLimit() { return std::ceil(requestedUlp()); }

static bool counts(const Entry &entry) {
  return entry.loop && entry.error <= peerErrorLimit();
}

static std::string describe(const Entry &entry, const Isa &isa) {
  if (!entry.loop)
    return "-";
  std::string text =
      formatTime(entry.time) + " (" + fixed(entry.error, 1) + ")";
  if (entry.lanes != isa.floatLanes())
    text += formatv(" [{0}]", entry.lanes);
  return counts(entry) ? text : text + " !";
}

static void printAllEntrants(ArrayRef<MathFunction> functions,
                             ArrayRef<Entrant> entrants, ArrayRef<Heat> heats,
                             const Isa &isa) {
  Table table = {{"Function"}};
  for (const Entrant &entrant : entrants)
    table.front().push_back(entrant.name);
  for (auto [function, heat] : zip_equal(functions, heats)) {
    table.push_back({function.floatName()});
    for (const Entry &entry : heat.entries)
      table.back().push_back(describe(entry, isa));
  }
  outs() << formatv("All entrants: ns per element (sampled error in ULP) "
                    "[lanes, if not {0}]; ! is above {1:f0} ULP\n\n",
                    isa.floatLanes(), peerErrorLimit());
  printTable(table);
}

static void printBestPeers(ArrayRef<MathFunction> functions,
                           ArrayRef<Entrant> entrants, ArrayRef<Heat> heats) {
  Table table = {
      {"Function", "fmathc", "ULP", "Best peer", "Peer", "ULP", "Speed-up"}};
  std::vector<double> ratios;
  for (auto [function, heat] : zip_equal(functions, heats)) {
    std::string name = function.floatName();
    const Entry &own = heat.entries.front();
    auto best = min_element(drop_begin(heat.entries), [](Entry a, Entry b) {
      return std::pair(!counts(a), a.time) < std::pair(!counts(b), b.time);
    });
    if (!counts(*best))
      exitOnError(createStringError("no peer is accurate enough at " + name));
    ratios.push_back(best->time / own.time);
    table.push_back({name, formatTime(own.time), fixed(own.error, 2),
                     entrants[best - heat.entries.begin()].name,
                     formatTime(best->time), fixed(best->error, 2),
                     formatRatio(ratios.back())});
  }
  addGeometricMean(table, ratios);
  outs() << "Against the best peer: ns per element\n\n";
  printTable(table);
}

void compareWithPeers(ArrayRef<MathFunction> functions, const Isa &isa) {
  static const std::vector<Entrant> peers = installedPeers();
  std::vector<Entrant> entrants = {fmathcEntrant()};
  append_range(entrants, peers);

  std::vector<Heat> heats;
  for (const MathFunction &function : functions)
    heats.push_back(prepareHeat(entrants, {function, isa, plainLoop}));
  race(heats);
  printAllEntrants(functions, entrants, heats, isa);
  printBestPeers(functions, entrants, heats);
}

namespace {
struct Scenario {
  std::string name;
  size_t length = Workload().length;
  size_t misalignment = 0;
  Distribution draw = drawTimedRange;
  const Shape *shape = &plainLoop;
};
} // namespace

static void compareWithLibm(ArrayRef<MathFunction> functions, const Isa &isa,
                            ArrayRef<Scenario> scenarios) {
  const Entrant entrants[] = {fmathcEntrant(), libmEntrant()};
  std::vector<Heat> heats;
  for (const MathFunction &function : functions) {
    const Shape *lastShape = nullptr;
    for (const Scenario &scenario : scenarios) {
      bool isBuilt = std::exchange(lastShape, scenario.shape) == scenario.shape;
      heats.push_back(
          isBuilt ? heats.back()
                  : prepareHeat(entrants, {function, isa, *scenario.shape}));
      heats.back().workload = {std::bind_front(scenario.draw, function),
                               scenario.length, scenario.misalignment};
    }
  }
  race(heats);

  Table table = {{"Function", "Case", "fmathc", "libm", "Speed-up"}};
  for (auto [index, heat] : enumerate(heats)) {
    double own = heat.entries[0].time;
    double libm = heat.entries[1].time;
    table.push_back({functions[index / scenarios.size()].floatName(),
                     scenarios[index % scenarios.size()].name, formatTime(own),
                     formatTime(libm), formatRatio(libm / own)});
  }
  outs() << "Against Clang with libm: ns per element\n\n";
  printTable(table);
}

static std::vector<Scenario> ofLengths(ArrayRef<size_t> lengths) {
  std::vector<Scenario> scenarios;
  for (size_t length : lengths)
    scenarios.push_back({formatv("{0:N} elements", length), length});
  return scenarios;
}

void compareLengths(ArrayRef<MathFunction> functions, const Isa &isa) {
  compareWithLibm(functions, isa, ofLengths({10, 100, 1'000, 10'000}));
}

static Arguments drawWideRange(const MathFunction &function, Random &random) {
  Arguments arguments = drawTimedRange(function, random);
  return {arguments.x * 1000, arguments.y * 1000};
}

static Arguments drawSomeSpecial(const MathFunction &function, Random &random) {
  Arguments arguments = drawTimedRange(function, random);
  if (random.below(100) == 0)
    arguments.x = random.special();
  return arguments;
}

void compareUntuned(ArrayRef<MathFunction> functions, const Isa &isa) {
  std::vector<Scenario> scenarios = {
      {.name = "scalar throughput", .shape = &unvectorizedLoop},
      {.name = "scalar latency", .shape = &dependentLoop},
      {.name = "range times 1,000", .draw = drawWideRange},
      {.name = "any bit pattern", .draw = drawAnyBits},
      {.name = "1% special values", .draw = drawSomeSpecial},
      {.name = "unaligned", .misalignment = 1}};
  append_range(scenarios, ofLengths({3, 7, 31, 1'023}));
  compareWithLibm(functions, isa, scenarios);
}

} // namespace fmath::measure
