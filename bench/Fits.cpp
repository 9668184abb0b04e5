#include "bench/Fits.h"

#include "bench/Peers.h"
#include "bench/Race.h"
#include "bench/Report.h"
#include "test/accuracy/harness/Options.h"

#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace fmath::measure {

namespace {
struct Formula {
  StringRef name, type;
  double from, to;
  bool isPromised;
  StringRef kind, ownError, text;
};

/// The first entries of a heat. The peers follow.
enum Place : uint8_t { Fitted, FittedToOwnError, CallByCall, FirstPeer };
} // namespace

constexpr Formula formulas[] = {
#define FIT(name, type, from, to, isPromised, kind, own, ...)                  \
  {#name, #type, from, to, (isPromised) != 0, #kind, #own, #__VA_ARGS__},
#include "bench/Fits.def"
};

constexpr StringRef usualTolerance = "1e-5";

/// Only fmathc is told the range, as no peer could use it.
static std::string sourceOf(function_ref<StringRef(const Formula &)> bound,
                            bool promises) {
  std::string source = "#include <math.h>\n#include <stddef.h>\n";
  for (const Formula &formula : formulas) {
    source += formatv("void {0}({1} *restrict out, const {1} *restrict in, "
                      "void *unused, size_t n) {{\n",
                      formula.name, formula.type);
    if (!bound(formula).empty())
      source += formatv("#pragma fmath fit({0} = {1})\n", formula.kind,
                        bound(formula));
    source += formatv("for (size_t i = 0; i < n; ++i) {{ {0} x = in[i];\n",
                      formula.type);
    if (promises && formula.isPromised)
      source += formatv("__builtin_assume({0:e9} <= x && x <= {1:e9});\n",
                        formula.from, formula.to);
    source += formatv("out[i] = {0}; } }\n", formula.text);
  }
  return source;
}

namespace {
struct Compiled {
  std::string name;
  LoopLibrary library;
  /// What the compiler printed.
  std::string remarks;
};
} // namespace

static Compiled compile(const Entrant &entrant, const Isa &isa,
                        StringRef source, const Command &flags = {}) {
  Build build;
  std::string object = build.compile(entrant.command(isa) + flags,
                                     build.write("fits.c", source));
  LoopLibrary library =
      loadLoops(build, linkLoops(build, object, entrant.libraries));
  exitOnError(build.error());
  return {entrant.name, library, build.transcript().str()};
}

static std::vector<Compiled> compileAll(const Isa &isa) {
  Entrant own = compilerEntrant(
      "fmathc", [](const Isa &target) { return fmathcCommand(target); });
  auto none = [](const Formula &) { return StringRef(); };
  // A refusal is quoted with its line of source.
  Command refusals = {"-Rpass-missed=fmath-fit"};
  std::vector<Compiled> all = {
      compile(own, isa,
              sourceOf([](const Formula &) { return usualTolerance; }, true),
              refusals),
      compile(own, isa,
              sourceOf([](const Formula &each) { return each.ownError; }, true),
              refusals),
      compile(own, isa, sourceOf(none, true)),
      compile(libmEntrant(), isa, sourceOf(none, false))};
  for (const Entrant &peer : installedPeers())
    if (peer.command)
      all.push_back(compile(peer, isa, sourceOf(none, false)));
  return all;
}

static Heat prepareHeat(ArrayRef<Compiled> all, const Formula &formula) {
  Format format =
      formula.type == "float" ? Format::of<float>() : Format::of<double>();
  Heat heat = {
      {}, {format, [=](Random &random) {
             return Arguments{
                 format.round(random.uniform({formula.from, formula.to})), 0};
           }}};
  for (const Compiled &compiled : all)
    heat.entries.push_back(
        {.loop = compiled.library.get(formula.name.str().c_str())});
  return heat;
}

void compareFits(const Isa &isa) {
  std::vector<Compiled> all = compileAll(isa);
  std::vector<Heat> heats;
  for (const Formula &formula : formulas)
    heats.push_back(prepareHeat(all, formula));
  race(heats);

  RatioTable table({"Expression", "Best peer", "Peer", "Call by call",
                    "At " + usualTolerance.str(), "To peer", "To calls",
                    "Own error", "At that", "To calls"});
  for (auto [formula, heat] : zip_equal(formulas, heats)) {
    ArrayRef<Entry> entries = heat.entries;
    const Entry *best =
        min_element(entries.drop_front(FirstPeer),
                    [](auto &a, auto &b) { return a.time < b.time; });
    auto timeOf = [&](Place place) {
      bool isKept = StringRef(all[place].remarks).contains(formula.text);
      return formatTime(entries[place].time) + (isKept ? " (kept)" : "");
    };
    table.startRow({formula.name.str(), all[best - entries.begin()].name,
                    formatTime(best->time), timeOf(CallByCall),
                    timeOf(Fitted)});
    table.addRatio(best->time / entries[Fitted].time);
    table.addRatio(entries[CallByCall].time / entries[Fitted].time);
    table.add((formula.kind + " " + formula.ownError).str());
    table.add(timeOf(FittedToOwnError));
    table.addRatio(entries[CallByCall].time / entries[FittedToOwnError].time);
  }
  table.print("Fitted expressions against the best peer with fast-math, and "
              "against fmathc's calls within 3.5 ULP: ns per element");
}

} // namespace fmath::measure
