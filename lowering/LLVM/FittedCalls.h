// Like a kernel, a fit passes the vectorizers as a call to a marker, and is
// written out after them.

#ifndef FMATHC_LOWERING_LLVM_FITTEDCALLS_H
#define FMATHC_LOWERING_LLVM_FITTEDCALLS_H

#include "lowering/Dialect/FMath.h"
#include "lowering/Fitting/Fit.h"

#include "llvm/IR/Instructions.h"
#include "llvm/IR/PassManager.h"

namespace fmathc {

class FittedCalls {
public:
  /// A call of `fit` on `variable`, just before `place`.
  llvm::CallInst *create(const fitting::Problem &problem,
                         const fitting::Fit &fit, llvm::Value &variable,
                         llvm::Instruction &place);

  /// Writes out every fit. Their cold paths call markers, so this comes before
  /// kernels are inlined.
  void expand(llvm::Module &module, llvm::FunctionAnalysisManager &analyses,
              mlir::MLIRContext &context) const;

private:
  struct Entry {
    fitting::Problem problem;
    fitting::Fit fit;
  };

  void expand(llvm::ArrayRef<llvm::CallInst *> all, TargetAttr target) const;

  /// By the numbers of their markers.
  std::vector<Entry> entries;
};

} // namespace fmathc

#endif // FMATHC_LOWERING_LLVM_FITTEDCALLS_H
