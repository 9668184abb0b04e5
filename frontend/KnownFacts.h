#ifndef FMATHC_FRONTEND_KNOWNFACTS_H
#define FMATHC_FRONTEND_KNOWNFACTS_H

#include "lowering/Dialect/FMath.h"

#include "llvm/Analysis/AssumptionCache.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolution.h"
#include "llvm/IR/Dominators.h"

namespace fmathc {

/// What LLVM knows of a function's values that their raised forms do not show:
/// attributes, metadata, the flags of phis, and the bounds of loop counters.
class KnownFacts {
public:
  KnownFacts(llvm::Function &function, llvm::TargetLibraryInfo &library);

  /// `raised` with the facts about `value`; null if there are none.
  AssumeOp assume(llvm::Value &value, mlir::Value raised,
                  mlir::OpBuilder &builder);

private:
  llvm::ConstantRange rangeOfInteger(llvm::Value &value);
  std::optional<double> largestFraction(llvm::Value &value);
  bool isCounterBelow(llvm::CastInst &i, llvm::CastInst &n);

  // The pipeline's own analyses stay untouched: what they have cached can
  // change LLVM's later choices, and with them the object.
  llvm::DominatorTree dominators;
  llvm::LoopInfo loops;
  llvm::AssumptionCache assumptions;
  llvm::ScalarEvolution evolution;
};

} // namespace fmathc

#endif // FMATHC_FRONTEND_KNOWNFACTS_H
