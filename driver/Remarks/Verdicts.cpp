#include "driver/Remarks/Verdicts.h"

#include "llvm/IR/Module.h"

using namespace llvm;
using namespace fmathc;
using enum remarks::Type;

void Verdicts::noteFunctions(const Module &module) {
  grouper.noteFunctions(module);
}

static Finding aboutFit(Finding::Type type, Instruction &root) {
  return {type, "fmath-fit", "Fitted",
          Locator(*root.getFunction()).spotOf(root), fittedExpression.str()};
}

void Verdicts::noteFitted(Instruction &root, StringRef description,
                          ArrayRef<WeakVH> members) {
  choices.push_back(aboutFit(Passed, root)
                    << "expression fitted "
                    << Finding::Word("Fit", description));
  for (Value *member : members)
    grouper.noteFitted(*cast<Instruction>(member));
}

void Verdicts::noteNotFitted(Instruction &root, const Advice &advice) {
  remarks.add(aboutFit(Missed, root) << "expression not fitted" << advice);
}

void Verdicts::noteMlirPasses(mlir::MLIRContext &context) {
  listenTo(context, std::bind_front(&Verdicts::hear, this));
}

static void adviseFlags(Finding &finding, Given given) {
  bool lacksNoNaNs = finding.valueOf("Flags").contains("nnan");
  bool lacksNoZeros = finding.valueOf("Flags").contains("nsz");
  SmallVector<StringRef> options, costs;
  if (lacksNoNaNs) {
    options.push_back("-fno-honor-nans");
    costs.push_back("a NaN gives undefined results");
  }
  if (lacksNoZeros) {
    options.push_back("-fno-signed-zeros");
    costs.push_back("a zero may get either sign");
  }
  bool isTakenBack =
      (lacksNoNaNs && given.noNaNs) || (lacksNoZeros && given.noSignedZeros);
  finding.addCure(isTakenBack ? "the command line grants that, so move the "
                                "choice out of the precise code"
                              : "add " + join(options, " "),
                  join(costs, ", and "));
}

void Verdicts::hear(Finding finding) {
  if (finding.name == "Approximated")
    return choices.push_back(std::move(finding));
  if (finding.name == "MissingFlag")
    adviseFlags(finding, given);
  remarks.add(std::move(finding));
}

void Verdicts::report(Module &module, FunctionAnalysisManager &analyses,
                      function_ref<mlir::MLIRContext &()> context) {
  Census census = takeCensus(module, !sites.calls.empty(), analyses, context);
  for (const auto &[key, kept] : grouper.group(census.calls, /*areKept=*/true))
    calls.reportKept(kept);
  for (const auto &[key, root] : grouper.group(census.roots, /*areKept=*/false))
    calls.reportRoot(root);

  Copies chosen;
  for (const Finding &choice : choices) {
    StringRef callee =
        choice.subject.empty() ? choice.valueOf("Callee") : choice.subject;
    if (choice.spot.function)
      chosen.push_back({choice.spot, callee.str(), &choice});
  }
  loopVerdicts.reportStages(census.inlined);
  Groups replaced = grouper.group(chosen, /*areKept=*/false);
  Groups emitted = grouper.group(census.inlined, /*areKept=*/false);
  for (const auto &[key, each] : replaced) {
    auto found = emitted.find(key);
    const Group *left = found == emitted.end() ? nullptr : &found->second;
    if (key.second == fittedExpression)
      calls.reportFitted(each, left);
    else
      calls.reportReplaced(each, left);
  }
  loopVerdicts.reportScalarLoops(emitted, replaced);
  remarks.emit();
  choices.clear();
}
