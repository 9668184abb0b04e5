#include "lowering/Transforms/Rewriting.h"

#include "mlir/IR/TypeUtilities.h"
#include "llvm/ADT/SetVector.h"

using namespace mlir;
using namespace fmathc;

bool fmathc::isFloat(Value value) {
  return getElementTypeOrSelf(value).isF32();
}

bool fmathc::roundsToFloat(Operation *op) {
  auto rounding = dyn_cast<arith::TruncFOp>(op);
  return rounding && !rounding.getRoundingmode() && isFloat(rounding);
}

Value fmathc::floatBehind(Value wide) {
  auto widened = wide.getDefiningOp<arith::ExtFOp>();
  return widened && isFloat(widened.getIn()) ? widened.getIn() : nullptr;
}

Value fmathc::asFloat(ImplicitLocOpBuilder &builder, Value wide) {
  if (Value narrow = floatBehind(wide))
    return narrow;
  return builder.createOrFold<arith::TruncFOp>(
      withElementType(wide.getType(), builder.getF32Type()), wide);
}

void fmathc::eraseWithUnusedSources(Operation *op) {
  SetVector<Operation *> unused;
  unused.insert(op);
  while (!unused.empty()) {
    Operation *next = unused.pop_back_val();
    auto sources = llvm::map_to_vector(
        next->getOperands(), [](Value each) { return each.getDefiningOp(); });
    next->erase();
    for (Operation *source : sources)
      if (source && isOpTriviallyDead(source) && !maySetErrno(source))
        unused.insert(source);
  }
}

void fmathc::setFastMathFlags(Operation *op, arith::FastMathFlags flags) {
  op->setAttr(cast<arith::ArithFastMathInterface>(op).getFastMathAttrName(),
              arith::FastMathFlagsAttr::get(op->getContext(), flags));
}
