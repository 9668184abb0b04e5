// Fast-math flags between LLVM and MLIR.

#ifndef FMATHC_LOWERING_LLVM_FLAGS_H
#define FMATHC_LOWERING_LLVM_FLAGS_H

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "llvm/IR/FMF.h"

namespace fmathc {

struct FlagCorrespondence {
  mlir::arith::FastMathFlags flag;
  bool (llvm::FastMathFlags::*get)() const;
  void (llvm::FastMathFlags::*set)(bool);
};

inline constexpr auto flagCorrespondences = [] {
  using enum mlir::arith::FastMathFlags;
  using F = llvm::FastMathFlags;
  return std::to_array<FlagCorrespondence>(
      {{reassoc, &F::allowReassoc, &F::setAllowReassoc},
       {nnan, &F::noNaNs, &F::setNoNaNs},
       {ninf, &F::noInfs, &F::setNoInfs},
       {nsz, &F::noSignedZeros, &F::setNoSignedZeros},
       {arcp, &F::allowReciprocal, &F::setAllowReciprocal},
       {contract, &F::allowContract, &F::setAllowContract},
       {afn, &F::approxFunc, &F::setApproxFunc}});
}();

inline mlir::arith::FastMathFlags raiseFlags(llvm::FastMathFlags flags) {
  auto raised = mlir::arith::FastMathFlags::none;
  for (const FlagCorrespondence &each : flagCorrespondences)
    raised = bitEnumSet(raised, each.flag, (flags.*each.get)());
  return raised;
}

inline llvm::FastMathFlags lowerFlags(mlir::arith::FastMathFlags flags) {
  llvm::FastMathFlags lowered;
  for (const FlagCorrespondence &each : flagCorrespondences)
    (lowered.*each.set)(bitEnumContainsAll(flags, each.flag));
  return lowered;
}

} // namespace fmathc

#endif // FMATHC_LOWERING_LLVM_FLAGS_H
