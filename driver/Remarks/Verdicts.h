// Follows each math call of the source through the pipeline, and says at the
// end what became of it. Only then is it known which calls are left, and how
// wide they are.

#ifndef FMATHC_DRIVER_REMARKS_VERDICTS_H
#define FMATHC_DRIVER_REMARKS_VERDICTS_H

#include "driver/Remarks/CallVerdicts.h"
#include "driver/Remarks/LoopVerdicts.h"

namespace fmathc {

/// The pipeline calls its functions in this order, if remarks are asked for.
/// None of them changes the IR.
class Verdicts {
public:
  Verdicts(const CallSites &sites, Given given,
           clang::DiagnosticsEngine &diagnostics)
      : sites(sites), given(given), remarks(diagnostics), grouper(sites),
        calls(remarks), loopVerdicts(sites, given, remarks) {}

  void noteFunctions(const llvm::Module &module);
  /// `members` are the instructions that the fit stands for.
  void noteFitted(llvm::Instruction &root, llvm::StringRef description,
                  llvm::ArrayRef<llvm::WeakVH> members);
  void noteNotFitted(llvm::Instruction &root, const Advice &advice);
  void noteMlirPasses(mlir::MLIRContext &context);
  LoopVerdicts &loops() { return loopVerdicts; }
  void report(llvm::Module &module, llvm::FunctionAnalysisManager &analyses,
              llvm::function_ref<mlir::MLIRContext &()> context);

private:
  void hear(Finding finding);

  const CallSites &sites;
  Given given;
  Remarks remarks;
  Grouper grouper;
  CallVerdicts calls;
  LoopVerdicts loopVerdicts;
  /// The kernels and fits that were chosen. They still lack their widths.
  std::vector<Finding> choices;
};

} // namespace fmathc

#endif // FMATHC_DRIVER_REMARKS_VERDICTS_H
