// fmathc-accuracy: measures the error of the code that fmathc emits.

#include "test/accuracy/Compile.h"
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
  return listSubjects(function, cuts,
                      areBoundsRequested() ? requestedBounds(function.format)
                                           : boundsOf(function),
                      targets);
}

/// The subjects are compiled, and of one function.
static std::vector<Measurement> measure(ArrayRef<Subject> subjects) {
  if (subjects.empty())
    return {};
  const MathFunction &function = *subjects.front().function;
  bool isFull = action == Action::Exhaustive || action == Action::Record;
  std::vector<Findings> results =
      check(function, subjects,
            isFull ? fullInputs(function, requestedSeed())
                   : sampledInputs(function, samples, requestedSeed()));

  std::vector<Measurement> measurements;
  for (auto [subject, findings] : zip_equal(subjects, results)) {
    for (const auto &[what, found] : findings.violations)
      fail() << subject.describe() << ": " << what << " for " << found.count
             << " inputs, such as " << function.describe(found.arguments)
             << ": got " << hexFloat(found.result) << ", expected "
             << hexFloat(found.expected) << "\n";
    if (action == Action::Checksums)
      outs() << format_hex_no_prefix(findings.checksum, 16) << " "
             << subject.describe() << "\n";
    measurements.push_back(Measurement::of(subject));
    measurements.back().fillIn(function, findings,
                               isFull && isExhaustible(function));
  }
  return measurements;
}

static void measureAll(ArrayRef<MathFunction> functions) {
  std::vector<const Isa *> targets = runnableIsas();
  std::vector<Subject> subjects;
  for (const MathFunction &function : functions)
    append_range(subjects, requestedSubjects(function, targets));
  require(!subjects.empty(), "no kernel is left to measure");
  compileSubjects(subjects, onlyPlain);

  std::vector<Measurement> measurements;
  for (ArrayRef<Subject> rest = subjects; !rest.empty();) {
    ArrayRef<Subject> next = rest.take_while([&](const Subject &each) {
      return each.function == rest.front().function;
    });
    rest = rest.drop_front(next.size());
    append_range(measurements, measure(next));
    if (action == Action::Exhaustive ||
        (action == Action::Sample && rest.empty()))
      printTable(tabulate(std::exchange(measurements, {}), targets));
  }
}

static void updateRecords(ArrayRef<MathFunction> functions) {
  require(!isCompilerChanged() && !onlyPlain,
          "--record takes no --cflags, --compiler or --plain-only");
  std::vector<const Isa *> targets = runnableIsas();
  for (const Isa *isa : targets)
    require(is_contained(recordedIsas, isa->name),
            "no records are kept for " + isa->name);
  for (const MathFunction &function : functions) {
    std::vector<Subject> wanted = requestedSubjects(function, targets);
    Record record(function, recordDirectory);
    std::vector<Subject> stale = record.unverified();
    erase_if(stale,
             [&](const Subject &each) { return !is_contained(wanted, each); });
    compileSubjects(stale, /*onlyPlain=*/false);
    std::vector<Measurement> fresh = measure(stale);
    record.update(fresh);
    std::vector<Measurement> all = record.measurements();
    copy_if(fresh, std::back_inserter(all), std::not_fn(&Measurement::passed));
    printTable(tabulate(all, targets));
  }
}

static void printRecords(ArrayRef<MathFunction> functions) {
  std::vector<const Isa *> targets = requestedIsas(recordedIsas);
  std::vector<Measurement> measurements;
  for (const MathFunction &function : functions) {
    requireKernels(function, targets);
    Record record(function, recordDirectory);
    for (const Subject &subject : record.unverified())
      fail() << subject.describe()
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

static void plot(ArrayRef<MathFunction> functions) {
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
  compileSubjects(subjects, /*onlyPlain=*/true);
  plotErrors(subjects, range, plotPath);
}

int main(int argc, char **argv) {
  InitLLVM init(argc, argv);
  parseOptions(argc, argv, "Measures the error of the code that fmathc emits");
  require(samples > 0, "--samples must be at least 1");
  std::vector<MathFunction> functions = requestedFunctions();
  if (!plotPath.empty())
    plot(functions);
  else if (action == Action::Table)
    printRecords(functions);
  else if (action == Action::Record)
    updateRecords(functions);
  else
    measureAll(functions);
  return exitStatus();
}
