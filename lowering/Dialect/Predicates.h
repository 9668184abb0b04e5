// The predicates of arith's comparisons as LLVM's, which know their inverses
// and mirror images. A float predicate is a set of outcomes: its bits are those
// of FCMP_OEQ, FCMP_OGT, FCMP_OLT and FCMP_UNO.

#ifndef FMATHC_LOWERING_DIALECT_PREDICATES_H
#define FMATHC_LOWERING_DIALECT_PREDICATES_H

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "llvm/IR/InstrTypes.h"

namespace fmathc {

/// `comparison` is an arith.cmpf or an arith.cmpi. Both spell them as LLVM
/// does.
inline llvm::CmpInst::Predicate predicateOf(mlir::Operation *comparison) {
  using llvm::CmpInst;
  auto floats = llvm::dyn_cast<mlir::arith::CmpFOp>(comparison);
  llvm::StringRef name =
      floats ? stringifyEnum(floats.getPredicate())
             : stringifyEnum(
                   llvm::cast<mlir::arith::CmpIOp>(comparison).getPredicate());
  auto all = floats ? CmpInst::FCmpPredicates() : CmpInst::ICmpPredicates();
  return *llvm::find_if(all, [&](CmpInst::Predicate each) {
    return CmpInst::getPredicateName(each) == name;
  });
}

} // namespace fmathc

#endif // FMATHC_LOWERING_DIALECT_PREDICATES_H
