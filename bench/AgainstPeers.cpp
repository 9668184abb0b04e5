#include "bench/AgainstPeers.h"

#include "bench/Chart.h"
#include "bench/Peers.h"
#include "bench/Race.h"
#include "bench/Report.h"
#include "lowering/MathFunctions.h"
#include "test/accuracy/harness/KernelTable.h"
#include "test/accuracy/harness/Options.h"

#include "llvm/Support/FormatVariadic.h"
#include "llvm/TargetParser/Host.h"

using namespace llvm;

namespace fmath::measure {

namespace {
/// All heats have the same entrants, fmathc's first.
struct Field {
  ArrayRef<MathFunction> functions;
  std::vector<Entrant> entrants;
  std::vector<Heat> heats;
};
} // namespace

static bool isLoose(const Entrant &entrant) { return entrant.bound > usualUlp; }

/// The loose bound depends on the format.
static std::vector<Entrant> entrantsFor(const Format &format) {
  static const std::vector<Entrant> peers = installedPeers();
  std::vector<double> bounds = requestedBounds(format);
  if (bounds.back() > usualUlp && !is_contained(bounds, usualUlp))
    bounds.insert(upper_bound(bounds, usualUlp), usualUlp);
  std::vector<Entrant> entrants;
  append_range(entrants, map_range(bounds, fmathcEntrant));
  append_range(entrants, peers);
  return entrants;
}

static std::string describe(const Entry &entry, unsigned fullWidth) {
  if (!entry.loop)
    return "-";
  std::string text = formatTime(entry.time) + " (" +
                     fixed(entry.error, entry.error < 100 ? 2 : 0) + ")";
  if (entry.lanes != fullWidth)
    text += formatv(" [{0}]", entry.lanes);
  return text;
}

static void printAllEntrants(const Field &field, const Isa &isa) {
  Table table = {{"Function"}};
  for (const Entrant &entrant : field.entrants)
    table.front().push_back(entrant.name);
  for (auto [function, heat] : zip_equal(field.functions, field.heats)) {
    table.push_back({function.name});
    for (const Entry &entry : heat.entries)
      table.back().push_back(describe(entry, isa.lanes(function.format)));
  }
  outs() << "All entrants: ns per element (sampled error in ULP) "
            "[lanes, if not a full vector]\n\n";
  printTable(table);
}

/// Libraries that promise "3.5 ULP" or "4 ULP" are one class.
static std::optional<size_t> bestPeer(const Field &field, const Heat &heat,
                                      double bound) {
  std::optional<size_t> best;
  for (auto [index, entry] : enumerate(heat.entries))
    if (field.entrants[index].bound == 0 && entry.loop &&
        entry.error <= std::ceil(bound) &&
        (!best || entry.time < heat.entries[*best].time))
      best = index;
  return best;
}

static void printBestPeers(const Field &field, size_t own,
                           std::vector<SpeedUp> &speedUps) {
  double bound = field.entrants[own].bound;
  RatioTable table(
      {"Function", "fmathc", "ULP", "Best peer", "Peer", "ULP", "Speed-up"});
  for (auto [function, heat] : zip_equal(field.functions, field.heats)) {
    const Entry &entry = heat.entries[own];
    if (!entry.loop)
      continue;
    table.startRow(
        {function.name, formatTime(entry.time), fixed(entry.error, 2)});
    std::optional<size_t> best = bestPeer(field, heat, bound);
    if (!best) {
      for (const char *cell : {"none is so accurate", "-", "-", "-"})
        table.add(cell);
      continue;
    }
    const Entry &peer = heat.entries[*best];
    table.add(field.entrants[*best].name);
    table.add(formatTime(peer.time));
    table.add(fixed(peer.error, 2));
    double ratio = peer.time / entry.time;
    // sincos would count the work of sin and cos a second time.
    if (function.isPart()) {
      table.add("(" + formatRatio(ratio) + ")");
      continue;
    }
    table.addRatio(ratio);
    speedUps.push_back({&function, bound, ratio});
  }
  table.print("Against the best peer within " + fmathc::formatUlp(bound) +
              " ULP: ns per element");
}

static void printLoose(const Field &field, size_t loose, const Isa &isa) {
  size_t usual = find_if(field.entrants, isLoose) - field.entrants.begin() - 1;
  RatioTable table({"Function", "Loose", "ULP", "3.5 ULP", "Speed-up"});
  for (auto [function, heat] : zip_equal(field.functions, field.heats)) {
    std::optional<KernelChoice> kernel = ownKernel(
        function, Cut(), isa, entrantsFor(function.format)[loose].bound);
    if (!kernel || kernel->bound <= usualUlp || !heat.entries[usual].loop)
      continue;
    const Entry &entry = heat.entries[loose];
    table.startRow({function.name, formatTime(entry.time),
                    fixed(entry.error, 0),
                    formatTime(heat.entries[usual].time)});
    table.addRatio(heat.entries[usual].time / entry.time);
  }
  table.print("Loose kernels against those within 3.5 ULP: ns per element");
}

void compareWithPeers(ArrayRef<MathFunction> functions, const Isa &isa,
                      StringRef chartPath) {
  Field field = {functions, entrantsFor(functions.front().format), {}};
  for (const MathFunction &function : functions)
    field.heats.push_back(
        prepareHeat(entrantsFor(function.format), {function, isa, plainLoop}));
  race(field.heats);

  printAllEntrants(field, isa);
  std::vector<SpeedUp> speedUps;
  for (auto [index, entrant] : enumerate(field.entrants))
    if (isLoose(entrant))
      printLoose(field, index, isa);
    else if (entrant.bound != 0)
      printBestPeers(field, index, speedUps);
  if (!chartPath.empty())
    drawChart(speedUps,
              formatv("Speed-up over the best peer: {0}, on {1}", isa.name,
                      sys::getHostCPUName())
                  .str(),
              chartPath);
}

} // namespace fmath::measure
