// fmathc-accuracy: measures the error of the code that fmathc emits.

#include "test/accuracy/Plot.h"
#include "test/accuracy/Records.h"
#include "test/accuracy/harness/KernelTable.h"
#include "test/accuracy/harness/Options.h"

#include "llvm/Support/Format.h"
#include "llvm/Support/InitLLVM.h"
#include "llvm/Support/WithColor.h"

using namespace llvm;
using namespace fmath::measure;

namespace {
enum class Action : uint8_t { Sample, Exhaustive, Record, Table, Checksums };
enum class Kernels : uint8_t { All, Whole, Cut };
} // namespace

static cl::opt<Action> action(
    cl::cat(toolOptions()), cl::desc("Instead of a quick check:"),
    cl::values(
        clEnumValN(Action::Exhaustive, "exhaustive",
                   "Try every float, or else 10^8 samples"),
        clEnumValN(
            Action::Record, "record",
            "The same for the kernels without a record, and record them"),
        clEnumValN(
            Action::Table, "table",
            "Print the records; fail if a kernel has none or has changed"),
        clEnumValN(Action::Checksums, "checksums",
                   "Check, and print a checksum of each kernel's results")));
static cl::opt<Kernels>
    kernels("kernels", cl::cat(toolOptions()), cl::desc("Kernels to measure"),
            cl::init(Kernels::All),
            cl::values(clEnumValN(Kernels::All, "all", "both kinds (default)"),
                       clEnumValN(Kernels::Whole, "whole",
                                  "those that take every input"),
                       clEnumValN(Kernels::Cut, "cut",
                                  "those that are cut to a range")));
static cl::opt<uint64_t>
    samples("samples", cl::cat(toolOptions()), cl::init(1 << 20),
            cl::desc("Random inputs of a quick check (default 2^20)"));
static cl::opt<bool> onlyPlain(
    "plain-only", cl::cat(toolOptions()),
    cl::desc("Compile no scalar function and no loop with a condition"));
static cl::opt<std::string>
    recordDirectory("records", cl::cat(toolOptions()),
                    cl::init(inSourceTree("test/accuracy/records")),
                    cl::value_desc("directory"),
                    cl::desc("Default: test/accuracy/records"));
static cl::opt<std::string>
    plotPath("plot", cl::cat(toolOptions()), cl::value_desc("file.svg"),
             cl::desc("Draw the error of one function"));
static cl::list<double> plotRange("plot-range", cl::cat(toolOptions()),
                                  cl::CommaSeparated, cl::value_desc("from,to"),
                                  cl::desc("Default: the timed range"));

static void require(bool condition, const Twine &message) {
  if (!condition)
    exitOnError(createStringError(message));
}

static std::vector<const Isa *> runnableIsas() {
  std::vector<const Isa *> targets;
  auto byDefault = to_vector(recordedIsas);
  if (action != Action::Record && isaNamed("x86-64-v4").runsHere)
    byDefault.push_back("x86-64-v4");
  for (const Isa *isa : requestedIsas(byDefault))
    if (isa->runsHere)
      targets.push_back(isa);
    else
      WithColor::note() << "skipped " << isa->name << ": this machine lacks "
                        << (isa->qemu.empty() ? "it" : isa->qemu) << "\n";
  require(!targets.empty(), "no instruction set is left to measure");
  return targets;
}

static void requireKernels(const MathFunction &function,
                           ArrayRef<const Isa *> targets) {
  for (double bound : requestedBounds(function.format))
    for (const Isa *isa : targets)
      requireKernel(function, *isa, bound);
}

static std::vector<Subject> requestedSubjects(const MathFunction &function,
                                              ArrayRef<const Isa *> targets) {
  std::vector<Cut> cuts;
  if (kernels != Kernels::Cut) {
    cuts.emplace_back();
    requireKernels(function, targets);
  }
  if (kernels != Kernels::Whole)
    append_range(cuts, cutsOf(function));
  return listSubjects(function, cuts, requestedBounds(function.format),
                      targets);
}

static std::vector<Measurement> measure(const MathFunction &function,
                                        std::vector<Subject> subjects) {
  if (subjects.empty())
    return {};
  if (Error error = compileSubjects(function, subjects, onlyPlain)) {
    fail() << firstMessage(std::move(error)) << "\n";
    return {};
  }
  bool isFull = action == Action::Exhaustive || action == Action::Record;
  std::vector<Findings> results =
      check(function, subjects,
            isFull ? fullInputs(function, requestedSeed())
                   : sampledInputs(function, samples, requestedSeed()));

  std::vector<Measurement> measurements;
  for (auto [subject, findings] : zip_equal(subjects, results)) {
    for (const auto &[what, found] : findings.violations)
      fail() << subject.describe(function) << ": " << what << " for "
             << found.count << " inputs, such as "
             << function.describe(found.arguments) << ": got "
             << hexFloat(found.result) << ", expected "
             << hexFloat(found.expected) << "\n";
    if (action == Action::Checksums)
      outs() << format_hex_no_prefix(findings.checksum, 16) << " "
             << subject.describe(function) << "\n";
    measurements.push_back(Measurement::of(function, subject));
    measurements.back().fillIn(function, findings,
                               isFull && isExhaustible(function));
  }
  return measurements;
}

static std::vector<Measurement> updateRecord(const MathFunction &function,
                                             ArrayRef<const Isa *> targets) {
  std::vector<Subject> wanted = requestedSubjects(function, targets);
  Record record(function, recordDirectory);
  std::vector<Subject> stale = record.unverified();
  erase_if(stale,
           [&](const Subject &each) { return !is_contained(wanted, each); });
  std::vector<Measurement> fresh = measure(function, stale);
  record.update(fresh);
  std::vector<Measurement> all = record.measurements();
  copy_if(fresh, std::back_inserter(all), std::not_fn(&Measurement::passed));
  return all;
}

static void measureAll() {
  std::vector<const Isa *> targets = runnableIsas();
  std::vector<Measurement> unprinted;
  bool hasMeasured = false;
  auto print = [&] {
    if (!unprinted.empty() && action != Action::Checksums)
      printTable(tabulate(unprinted, targets));
    hasMeasured |= !unprinted.empty();
    unprinted.clear();
  };
  for (const MathFunction &function : requestedFunctions()) {
    append_range(unprinted,
                 action == Action::Record
                     ? updateRecord(function, targets)
                     : measure(function, requestedSubjects(function, targets)));
    if (action != Action::Sample)
      print();
  }
  print();
  require(hasMeasured || exitStatus() != EXIT_SUCCESS,
          "no kernel is left to measure");
}

static void printRecords() {
  std::vector<const Isa *> targets = requestedIsas(recordedIsas);
  std::vector<Measurement> measurements;
  for (const MathFunction &function : requestedFunctions()) {
    requireKernels(function, targets);
    Record record(function, recordDirectory);
    for (const Subject &subject : record.unverified())
      fail() << subject.describe(function)
             << " is new or has changed since its full run; run "
             << "fmathc-accuracy --record --functions=" << function.name
             << "\n";
    append_range(measurements, record.measurements());
  }
  outs() << "# Measured errors\n\n"
            "Worst errors in ULP. A `-` means that a tighter or wider kernel "
            "serves there.\n`fmathc-accuracy --table` prints this page; "
            "[accuracy.md](accuracy.md) says how they are measured.\n\n";
  printTable(tabulate(measurements, targets));
}

static void plot() {
  std::vector<MathFunction> functions = requestedFunctions();
  const MathFunction &function = functions.front();
  require(function.name == functions.back().name,
          "--plot needs --functions with one name");
  Range range = function.timedX;
  if (!plotRange.empty()) {
    range = {plotRange.front(), plotRange[plotRange.size() - 1]};
    require(plotRange.size() == 2 && range.from < range.to &&
                std::isfinite(range.to - range.from),
            "--plot-range needs two finite numbers, the lower first");
  }
  require(!function.isPart(), "--plot draws only functions with one result");
  kernels = Kernels::Whole;
  std::vector<Subject> subjects = requestedSubjects(function, runnableIsas());
  exitOnError(compileSubjects(function, subjects, /*onlyPlain=*/true));
  plotErrors(function, subjects, range, plotPath);
}

int main(int argc, char **argv) {
  InitLLVM init(argc, argv);
  parseOptions(argc, argv, "Measures the error of the code that fmathc emits");
  require(samples > 0, "--samples must be at least 1");
  require(action != Action::Record || !(isCompilerChanged() || onlyPlain),
          "--record takes no --cflags, --compiler or --plain-only");
  if (!plotPath.empty())
    plot();
  else if (action == Action::Table)
    printRecords();
  else
    measureAll();
  return exitStatus();
}
