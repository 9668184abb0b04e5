#include "bench/applications/Applications.h"

#include "bench/Peers.h"
#include "bench/Report.h"
#include "bench/applications/Application.h"
#include "test/accuracy/harness/Options.h"
#include "test/accuracy/harness/Paths.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace fmath::measure {

namespace {
/// The first entrants. Clang's count as peers too.
enum Place : uint8_t { OwnFast, OwnBounded, ClangFast, ClangStrict };
} // namespace

static Command withFastMath(Command command) {
  erase_if(command,
           [](StringRef flag) { return flag.starts_with("-fmath-ulp"); });
  return command + Command{"-ffast-math"};
}

static std::vector<Entrant> gatherEntrants() {
  auto own = [](std::string name, std::function<Command(const Isa &)> command) {
    Entrant entrant = compilerEntrant(std::move(name), std::move(command));
    entrant.bound = usualUlp;
    return entrant;
  };
  std::vector<Entrant> entrants = {
      own("fmathc fast-math",
          [](const Isa &isa) { return withFastMath(fmathcCommand(isa)); }),
      own("fmathc 3.5", [](const Isa &isa) { return fmathcCommand(isa); }),
      compilerEntrant(
          "libm fast-math",
          [](const Isa &isa) { return withFastMath(clangCommand(isa)); }),
      libmEntrant()};
  for (const Entrant &peer : installedPeers())
    if (peer.command && peer.name != entrants[ClangStrict].name)
      entrants.push_back(peer);
  return entrants;
}

/// The kernel's own roundings set its error, and Clang's build shows their
/// size.
static void requireAgreement(ArrayRef<Entrant> entrants,
                             const Application &application, const Heat &heat,
                             size_t strict = ClangStrict) {
  double tolerance = 4 * (heat.entries[strict].error + usualUlp);
  for (auto [entrant, entry] : zip_equal(entrants, heat.entries))
    if (entrant.bound != 0 && entry.error > tolerance)
      fail() << formatv("{0} of {1} is off by {2} ULP\n", application.name(),
                        entrant.name, fixed(entry.error, 1));
}

static void printAllEntrants(ArrayRef<Entrant> entrants,
                             ArrayRef<Application> applications,
                             ArrayRef<Heat> heats) {
  Table table = {{"Kernel"}};
  for (const Entrant &entrant : entrants)
    table.front().push_back(entrant.name);
  for (auto [application, heat] : zip_equal(applications, heats)) {
    table.push_back({application.name()});
    for (const Entry &entry : heat.entries)
      table.back().push_back(formatTime(entry.time) + " (" +
                             fixed(entry.error, 1) + ")");
  }
  outs() << "Applications, all entrants: ns per element "
            "(error in ULPs of the largest result)\n\n";
  printTable(table);
}

static void printSpeedUps(ArrayRef<Entrant> entrants,
                          ArrayRef<Application> applications,
                          ArrayRef<Heat> heats) {
  RatioTable table({"Kernel", "Best peer", "Peer", "Fast-math", "Error",
                    "To peer", "To Clang", "3.5 ULP", "Error", "To peer",
                    "To Clang"});
  for (auto [application, heat] : zip_equal(applications, heats)) {
    ArrayRef<Entry> entries = heat.entries;
    const Entry *best =
        min_element(entries.drop_front(ClangFast),
                    [](auto &a, auto &b) { return a.time < b.time; });
    table.startRow({application.name(), entrants[best - entries.begin()].name,
                    formatTime(best->time)});
    for (auto [own, clang] :
         {std::pair{OwnFast, ClangFast}, {OwnBounded, ClangStrict}}) {
      table.add(formatTime(entries[own].time));
      table.add(fixed(entries[own].error, 1));
      table.addRatio(best->time / entries[own].time);
      table.addRatio(entries[clang].time / entries[own].time);
    }
  }
  table.print("Applications against the best peer with fast-math, and against "
              "Clang with the same flags: ns per element");
}

void listCompilers(const Isa &isa) {
  Table table = {{"Entrant", "Compiles with", "Links with"}};
  for (const Entrant &entrant : gatherEntrants())
    table.push_back({entrant.name, join(entrant.command(isa), " "),
                     join(entrant.libraries, " ")});
  printTable(table);
}

void compareApplications(const Isa &isa) {
  std::vector<Application> applications = requestedApplications();
  std::vector<Entrant> entrants = gatherEntrants();
  std::vector<Heat> heats;
  for (const Application &application : applications) {
    heats.push_back(prepareHeat(entrants, application, isa));
    requireAgreement(entrants, application, heats.back());
  }
  race(heats);
  printAllEntrants(entrants, applications, heats);
  printSpeedUps(entrants, applications, heats);
}

/// --emit=c, and then the system's GCC.
static Entrant rewritingEntrant() {
  Entrant entrant = compilerEntrant("fmathc as C", [](const Isa &isa) {
    Command command = fmathcCommand(isa);
    command.front() = "FMATHC=" + command.front();
    command.insert(command.begin() + 1, inSourceTree("scripts/compile-as-c"));
    return Command{"/usr/bin/env"} + command + Command{"-fno-math-errno"};
  });
  entrant.bound = usualUlp;
  return entrant;
}

void compareRewritten(const Isa &isa) {
  std::vector<Entrant> entrants = {libmEntrant(), rewritingEntrant()};
  copy_if(installedPeers(), std::back_inserter(entrants),
          [](const Entrant &peer) { return peer.name == "gcc"; });
  if (entrants.size() != 3)
    exitOnError(createStringError("the section as-c needs gcc"));
  std::vector<Application> applications = requestedApplications();
  std::vector<Heat> heats;
  for (const Application &application : applications) {
    heats.push_back(prepareHeat(entrants, application, isa));
    requireAgreement(entrants, application, heats.back(), /*strict=*/0);
  }
  race(heats);
  RatioTable table({"Kernel", "gcc -Ofast", "Rewritten", "Error", "Speed-up"});
  for (auto [application, heat] : zip_equal(applications, heats)) {
    const Entry &own = heat.entries[1];
    const Entry &gcc = heat.entries[2];
    table.startRow({application.name(), formatTime(gcc.time),
                    formatTime(own.time), fixed(own.error, 1)});
    table.addRatio(gcc.time / own.time);
  }
  table.print("Applications from --emit=c under gcc -O3 -fno-math-errno, "
              "against gcc -Ofast with libmvec: ns per element");
}

} // namespace fmath::measure
