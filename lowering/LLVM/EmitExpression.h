#ifndef FMATHC_LOWERING_LLVM_EMITEXPRESSION_H
#define FMATHC_LOWERING_LLVM_EMITEXPRESSION_H

#include "lowering/Dialect/FMath.h"
#include "lowering/Fitting/Expression.h"
#include "lowering/Fitting/Interval.h"

#include "llvm/IR/IRBuilder.h"

namespace fmathc {

/// Computes `expression` for each of `inputs`, which are scalars or vectors of
/// one type. Their operations are interleaved, and have no fast-math flags. A
/// permitted call becomes a marker.
llvm::SmallVector<llvm::Value *> emitExpression(
    llvm::IRBuilder<> &builder, const fitting::Expression &expression,
    llvm::ArrayRef<llvm::Value *> inputs, TargetAttr target, bool ignoresNaN);

/// True for NaN too.
llvm::Value *emitIsOutside(llvm::IRBuilder<> &builder, llvm::Value *x,
                           fitting::Interval range, TargetAttr target);

} // namespace fmathc

#endif // FMATHC_LOWERING_LLVM_EMITEXPRESSION_H
