// fmathc-accuracy: measures the error of the code that fmathc emits.

#include "test/accuracy/Checker.h"
#include "test/accuracy/harness/KernelTable.h"
#include "test/accuracy/harness/Options.h"
#include "test/accuracy/harness/Table.h"

#include "llvm/Support/InitLLVM.h"
#include "llvm/Support/WithColor.h"

#include <cmath>

using namespace llvm;
using namespace fmath::measure;

static cl::opt<bool> exhaustive(
    "exhaustive", cl::cat(toolOptions()),
    cl::desc("Try every float, or 10^8 pairs: minutes for each function"));

namespace {
enum class Kernels : uint8_t { All, Whole, Cut };
} // namespace

static cl::opt<Kernels>
    kernels("kernels", cl::cat(toolOptions()), cl::desc("Kernels to measure"),
            cl::init(Kernels::All),
            cl::values(clEnumValN(Kernels::All, "all", "both kinds (default)"),
                       clEnumValN(Kernels::Whole, "whole",
                                  "those that take every input"),
                       clEnumValN(Kernels::Cut, "cut",
                                  "those that are cut to a range")));

static std::string describe(const MathFunction &function, Arguments arguments) {
  return hexFloat(arguments.x) +
         (function.arity == 2 ? ", " + hexFloat(arguments.y) : "");
}

static std::vector<Cut> requestedCuts(const MathFunction &function) {
  std::vector<Cut> cuts;
  if (kernels != Kernels::Cut)
    cuts.emplace_back();
  if (kernels != Kernels::Whole)
    append_range(cuts, cutsOf(function));
  return cuts;
}

static std::vector<Isa> runnableIsas() {
  std::vector<Isa> targets = requestedIsas();
  if (targets.empty())
    targets = isas().drop_back();
  for (const Isa &isa : targets)
    if (!isa.runsHere)
      WithColor::note() << "skipped " << isa.name << ": this CPU lacks it\n";
  erase_if(targets, [](const Isa &isa) { return !isa.runsHere; });
  if (targets.empty())
    exitOnError(createStringError("no instruction set is left to measure"));
  return targets;
}

static CheckPlan makePlan(const MathFunction &function) {
  if (!exhaustive)
    return {quickInputs(function, requestedSeed()), requestedUlp(), 1};
  return {exhaustiveInputs(function, requestedSeed()), requestedUlp(), 17};
}

static void printViolations(const MathFunction &function,
                            const Subject &subject, const Findings &findings) {
  for (const auto &[what, found] : findings.violations)
    WithColor::error() << subject.describe(function) << ": " << what << " for "
                       << found.count << " inputs, such as "
                       << describe(function, found.arguments) << ": got "
                       << hexFloat(found.result) << ", expected "
                       << hexFloat(found.expected) << "\n";
}

/// Adds no row if none of the instruction sets has a kernel for the cut.
static void addRow(Table &table, const MathFunction &function, const Cut &cut,
                   ArrayRef<Isa> targets, ArrayRef<Subject> subjects,
                   ArrayRef<Findings> results) {
  Row errors(targets.size(), "-");
  const Findings *worst = nullptr;
  bool passed = true;
  for (auto [subject, findings] : zip_equal(subjects, results)) {
    if (subject.cut != cut)
      continue;
    double roundedUp = std::ceil(findings.worstError * 1000) / 1000;
    errors[subject.isa - targets.data()] = fixed(roundedUp, 3);
    passed &= findings.violations.empty();
    if (!worst || findings.worstError > worst->worstError)
      worst = &findings;
  }
  if (!worst)
    return;
  Row &row =
      table.emplace_back(Row{function.floatName(), cut.describe(function)});
  append_range(row, errors);
  bool triedAll = exhaustive && function.arity == 1;
  append_values(row, describe(function, worst->worstArguments),
                triedAll ? "all" : std::to_string(worst->inputs),
                passed ? "ok" : "FAILED");
}

int main(int argc, char **argv) {
  InitLLVM init(argc, argv);
  parseOptions(argc, argv, "Measures the error of the code that fmathc emits");
  std::vector<MathFunction> functions = requestedFunctions();
  if (functions.empty())
    functions = mathFunctions();
  std::vector<Isa> targets = runnableIsas();

  Table table = {{"Function", "Domain"}};
  for (const Isa &isa : targets)
    table.front().push_back(isa.name.str());
  append_values(table.front(), "Worst at", "Inputs", "Verdict");
  bool passed = true;
  for (const MathFunction &function : functions) {
    if (exhaustive)
      WithColor::note() << "checking " << function.floatName() << "\n";
    std::vector<Cut> cuts = requestedCuts(function);
    Expected<std::vector<Subject>> subjects =
        compileSubjects(function, cuts, targets);
    exitOnError(subjects.takeError());
    if (subjects->empty())
      continue;
    std::vector<Findings> results =
        check(function, *subjects, makePlan(function));
    for (auto [subject, findings] : zip_equal(*subjects, results)) {
      printViolations(function, subject, findings);
      passed &= findings.violations.empty();
    }
    for (const Cut &cut : cuts)
      addRow(table, function, cut, targets, *subjects, results);
  }
  if (table.size() == 1)
    exitOnError(createStringError("no kernel is left to measure"));
  outs() << "Worst errors in ULP; the bound is " << fixed(requestedUlp(), 1)
         << ", and - means that a wider kernel serves the domain\n\n";
  printTable(table);
  return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
