// fmathc-accuracy: measures the error of the code that fmathc emits.

#include "test/accuracy/Checker.h"
#include "test/accuracy/harness/Options.h"
#include "test/accuracy/harness/Table.h"

#include "llvm/Support/Format.h"
#include "llvm/Support/InitLLVM.h"
#include "llvm/Support/WithColor.h"

#include <cmath>

using namespace llvm;
using namespace fmath::measure;

static cl::opt<bool> exhaustive(
    "exhaustive", cl::cat(toolOptions()),
    cl::desc("Try every float, or 10^8 pairs: minutes for each function"));

static std::string hexFloat(float value) {
  std::string text;
  raw_string_ostream(text) << format("%a", value);
  return text;
}

static std::string describe(const MathFunction &function, Arguments arguments) {
  return hexFloat(arguments.x) +
         (function.arity == 2 ? ", " + hexFloat(arguments.y) : "");
}

static std::string describeInputs(const MathFunction &function,
                                  const CheckPlan &plan) {
  if (exhaustive && function.arity == 1)
    return "all 2^32";
  uint64_t blocks = 0;
  for (const InputSet &inputs : plan.inputs)
    blocks += inputs.blocks;
  return std::to_string(blocks * blockSize) + " sampled";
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

static void printViolations(const MathFunction &function, const Isa &isa,
                            const Findings &findings) {
  for (const auto &[what, found] : findings.violations)
    WithColor::error() << function.floatName() << " on " << isa.name << ": "
                       << what << " for " << found.count << " inputs, such as "
                       << describe(function, found.arguments) << ": got "
                       << hexFloat(found.result) << ", expected "
                       << hexFloat(found.expected) << "\n";
}

int main(int argc, char **argv) {
  InitLLVM init(argc, argv);
  parseOptions(argc, argv, "Measures the error of the code that fmathc emits");
  std::vector<MathFunction> functions = requestedFunctions();
  if (functions.empty())
    functions = mathFunctions();
  std::vector<Isa> targets = runnableIsas();

  Table table = {{"Function", "Instruction set", "Bound (ULP)", "Worst (ULP)",
                  "At", "Inputs", "Verdict"}};
  bool passed = true;
  for (const MathFunction &function : functions) {
    if (exhaustive)
      WithColor::note() << "checking " << function.floatName() << "\n";
    Expected<std::vector<Subject>> subjects =
        compileSubjects(function, targets);
    exitOnError(subjects.takeError());
    CheckPlan plan = makePlan(function);
    std::vector<Findings> results = check(function, *subjects, plan);
    for (auto [isa, findings] : zip_equal(targets, results)) {
      printViolations(function, isa, findings);
      passed &= findings.violations.empty();
      double roundedUp = std::ceil(findings.worstError * 1000) / 1000;
      table.push_back({function.floatName(), isa.name.str(),
                       fixed(plan.bound, 1), fixed(roundedUp, 3),
                       describe(function, findings.worstArguments),
                       describeInputs(function, plan),
                       findings.violations.empty() ? "ok" : "FAILED"});
    }
  }
  printTable(table);
  return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
