#include "lowering/C/Straighten.h"

#include "lowering/Kernels/Kernel.h"
#include "lowering/Transforms/Passes.h"

#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/IR/Dominance.h"
#include "mlir/Transforms/CSE.h"
#include "mlir/Transforms/RegionUtils.h"
#include "mlir/Transforms/WalkPatternRewriteDriver.h"

using namespace mlir;
using namespace fmathc;

KernelCode fmathc::expandScalar(const MathFunction &function,
                                const Kernel &kernel, TargetAttr target) {
  MLIRContext *context = target.getContext();
  context->loadDialect<func::FuncDialect, math::MathDialect>();
  ImplicitLocOpBuilder builder(UnknownLoc::get(context), context);
  Type type = kernel.isFloat() ? builder.getF32Type() : builder.getF64Type();
  KernelCode code = func::FuncOp::create(
      builder, function.name,
      builder.getFunctionType(SmallVector<Type>(function.arity, type), type));
  builder.setInsertionPointToStart(code->addEntryBlock());
  Value result = ApproxOp::create(builder, type, function.name,
                                  APFloat(kernel.ulp), code->getArguments(),
                                  arith::FastMathFlags::none, kernel.cut);
  func::ReturnOp::create(builder, result);
  RewritePatternSet patterns(context);
  populateKernelPatterns(patterns, target);
  walkAndApplyPatterns(*code, std::move(patterns));
  return code;
}

bool fmathc::hasColdPath(func::FuncOp code) {
  return code.walk([](ColdOp) { return WalkResult::interrupt(); })
      .wasInterrupted();
}

/// Moves the operations of `region` before its owner. Returns what it yields.
static SmallVector<Value> hoist(RewriterBase &rewriter, Region &region,
                                ValueRange arguments = {}) {
  Operation *yield = region.front().getTerminator();
  rewriter.inlineBlockBefore(&region.front(), region.getParentOp(), arguments);
  SmallVector<Value> yielded = yield->getOperands();
  rewriter.eraseOp(yield);
  return yielded;
}

static void takeAllPaths(RewriterBase &rewriter, Operation *op) {
  // The region gives the usual result for the usual inputs too.
  if (auto rarely = dyn_cast<RarelyOp>(op))
    return rewriter.replaceOp(op, hoist(rewriter, rarely.getRare()));
  if (auto cold = dyn_cast<ColdOp>(op))
    return rewriter.replaceOp(
        op, hoist(rewriter, cold.getBody(), cold.getInputs()));
  auto either = dyn_cast<EitherOp>(op);
  if (!either)
    return;
  SmallVector<Value> chosen = hoist(rewriter, either.getIfSet());
  SmallVector<Value> others = hoist(rewriter, either.getIfClear());
  rewriter.setInsertionPoint(op);
  for (auto [value, other] : llvm::zip_equal(chosen, others))
    value = arith::SelectOp::create(rewriter, op->getLoc(),
                                    either.getCondition(), value, other);
  rewriter.replaceOp(op, chosen);
}

static KernelCode straighten(KernelCode code) {
  IRRewriter rewriter(code->getContext());
  code->walk([&](Operation *op) { takeAllPaths(rewriter, op); });
  DominanceInfo dominance;
  eliminateCommonSubExpressions(rewriter, dominance, *code);
  std::ignore = runRegionDCE(rewriter, code->getBody());
  return code;
}

KernelCode fmathc::withAllPaths(func::FuncOp code) {
  return straighten(code.clone());
}

KernelCode fmathc::withUsualPath(func::FuncOp code) {
  KernelCode copy = code.clone();
  Operation *exit = copy->front().getTerminator();
  // Straightening brings the masks out of the arms of a choice.
  ImplicitLocOpBuilder builder(exit->getLoc(), exit);
  IRRewriter rewriter(builder);
  copy->walk([&](EitherOp either) { takeAllPaths(rewriter, either); });
  auto type = cast<FloatType>(exit->getOperand(0).getType());
  // With all bits set, selecting it is one `or`.
  Value marked = arith::ConstantFloatOp::create(
      builder, type, APFloat::getAllOnesValue(type.getFloatSemantics()));
  for (RarelyOp rarely : llvm::to_vector(copy->getOps<RarelyOp>())) {
    exit->setOperand(0, arith::SelectOp::create(builder, rarely.getMask(),
                                                marked, exit->getOperand(0)));
    rewriter.replaceOp(rarely, rarely.getUsual());
  }
  return straighten(std::move(copy));
}
