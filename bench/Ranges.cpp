#include "bench/Ranges.h"

#include "bench/Race.h"
#include "bench/Report.h"
#include "test/accuracy/harness/KernelTable.h"
#include "test/accuracy/harness/Options.h"

#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace fmath::measure {

namespace {
struct Idiom {
  const char *symbol;
  StringRef description;
  /// Otherwise its results must equal Clang's.
  bool hasKernel;
};
} // namespace

constexpr Idiom idioms[] = {
    {"wavetable", "wavetable, `% 1000`", false},
    {"wavetableOfAnySize", "wavetable, `% size`", false},
    {"histogram", "histogram, `/ 10`", false},
    {"length", "`sqrtf(x*x + y*y)`", false},
    {"gaussian", "`expf(-x*x)`", true},
    {"cauchyLoss", "`logf(1 + x*x)`", true},
    {"sineTable", "`sinf(2*pi*i/1024)`", true},
    {"sineTableOfAnySize", "`sinf(2*pi*i/n)`", true},
    {"angle", "`acosf(clamp(x, -1, 1))`", true},
    {"gammaCurve", "`powf(clamp(x, 0, 1), 2.2f)`", true}};

static LoopLibrary buildIdioms(const Command &compiler, bool mayCut) {
  Build build;
  std::string object = build.compile(compiler + Command{kernelRemarks},
                                     inSourceTree("bench/idioms.c"));
  LoopLibrary library = loadLoops(build, linkLoops(build, object));
  if (!mayCut && countKernels(build).cut != 0)
    build.fail("a range that idioms.c hides was found");
  exitOnError(build.error());
  return library;
}

/// idioms.c sizes its histogram for these.
static Arguments drawSignal(Random &random) {
  return {random.uniform({-2, 2}), random.uniform({-2, 2})};
}

/// Clang's entry is the last.
static void requireAgreement(const Idiom &idiom, const Heat &heat) {
  // libm is itself off by up to 1 ULP, perhaps in the binade below.
  double tolerance = idiom.hasKernel ? 2 * (usualUlp + 1) : 0;
  for (const Entry &entry : drop_end(heat.entries))
    if (double distance =
            worstDistance(entry.loop, heat.entries.back().loop, heat.workload);
        distance > tolerance)
      exitOnError(createStringError(formatv(
          "{0} differs from Clang's by {1} ULP", idiom.symbol, distance)));
}

void compareIdioms(const Isa &isa) {
  LoopLibrary own = buildIdioms(fmathcCommand(isa), /*mayCut=*/true);
  LoopLibrary whole = buildIdioms(fmathcCommand(isa) + Command{"-DHIDE_RANGES"},
                                  /*mayCut=*/false);
  LoopLibrary clang = buildIdioms(clangCommand(isa), /*mayCut=*/false);
  std::vector<Heat> heats;
  for (const Idiom &idiom : idioms) {
    heats.push_back(
        {{{own.get(idiom.symbol)}}, {Format::of<float>(), drawSignal}});
    if (idiom.hasKernel)
      heats.back().entries.push_back({whole.get(idiom.symbol)});
    heats.back().entries.push_back({clang.get(idiom.symbol)});
    requireAgreement(idiom, heats.back());
  }
  race(heats);

  Table table = {
      {"Loop", "fmathc", "clang", "Speed-up", "Whole kernel", "Speed-up"}};
  for (auto [idiom, heat] : zip_equal(idioms, heats)) {
    double time = heat.entries.front().time;
    Row &row =
        table.emplace_back(Row{idiom.description.str(), formatTime(time)});
    for (const Entry &rival : reverse(drop_begin(heat.entries)))
      append_values(row, formatTime(rival.time),
                    formatRatio(rival.time / time));
    row.resize(table.front().size(), "-");
  }
  outs() << "Loops without assumptions: ns per element\n\n";
  printTable(table);
}

/// The part of the timed range inside the domain, or else as wide a part of the
/// domain next to it.
static Range timedPart(const Domain &domain, Range timed) {
  double width = timed.to - timed.from;
  if (width == 0)
    return timed;
  if (domain.lowest >= timed.to)
    timed = {domain.lowest, domain.lowest + width};
  else if (domain.highest <= timed.from)
    timed = {domain.highest - width, domain.highest};
  return {std::max(timed.from, domain.lowest),
          std::min(timed.to, domain.highest)};
}

static Heat prepareCut(const MathFunction &function, const Cut &cut,
                       const Isa &isa, Entry whole) {
  MathFunction inside = function;
  inside.timedX = timedPart(cut.x, function.timedX);
  inside.timedY = timedPart(cut.y, function.timedY);
  Heat heat =
      prepareHeat(fmathcEntrant(usualUlp), {inside, isa, plainLoop, cut});
  heat.entries.push_back(whole);
  return heat;
}

void compareCuts(ArrayRef<MathFunction> functions, const Isa &isa) {
  std::vector<Row> labels;
  std::vector<Heat> heats;
  for (const MathFunction &function : functions) {
    if (cutsOf(function).empty())
      continue;
    Entry whole =
        prepareHeat(fmathcEntrant(usualUlp), {function, isa, plainLoop})
            .entries.front();
    for (const Cut &cut : cutsOf(function)) {
      // A constant argument is no range, and would inflate the mean.
      if (cut.x.lowest == cut.x.highest || cut.y.lowest == cut.y.highest ||
          !ownKernel(function, cut, isa, usualUlp))
        continue;
      heats.push_back(prepareCut(function, cut, isa, whole));
      labels.push_back({function.name, cut.describe(function)});
    }
  }
  race(heats);

  RatioTable table({"Function", "Domain", "Cut", "Whole", "Speed-up"});
  for (auto [label, heat] : zip_equal(labels, heats)) {
    table.startRow(label);
    for (const Entry &entry : heat.entries)
      table.add(formatTime(entry.time));
    table.addRatio(heat.entries[1].time / heat.entries[0].time);
  }
  table.print("Cut kernels against whole ones: ns per element");
}

} // namespace fmath::measure
