// Finds the largest marked expressions of one variable that call a math
// function.

#ifndef FMATHC_FRONTEND_FINDEXPRESSIONS_H
#define FMATHC_FRONTEND_FINDEXPRESSIONS_H

#include "lowering/Fitting/Expression.h"
#include "lowering/Fitting/Tolerance.h"

#include "llvm/IR/PassManager.h"
#include "llvm/IR/ValueHandle.h"

namespace llvm {
class CallInst;
} // namespace llvm

namespace fmathc {

struct FoundExpression {
  /// The mark on its result.
  llvm::CallInst *root;
  Tolerance tolerance;
  /// It may be a float where the expression's is a double.
  llvm::WeakTrackingVH variable;
  fitting::Expression expression;
  /// What computes it, operands first. Marks are left out.
  llvm::SmallVector<llvm::WeakVH> members;
};

/// Marks each choice between marked results, so that it can be fitted whole.
void markJoins(llvm::Function &function);

/// In the order of the program. All other marks are removed from `function`.
std::vector<FoundExpression>
findExpressions(llvm::Function &function,
                llvm::FunctionAnalysisManager &analyses);

void removeMark(llvm::CallInst &mark);

} // namespace fmathc

#endif // FMATHC_FRONTEND_FINDEXPRESSIONS_H
