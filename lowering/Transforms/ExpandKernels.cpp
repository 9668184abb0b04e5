#include "lowering/Transforms/KernelChoice.h"
#include "lowering/Transforms/Passes.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/TypeUtilities.h"
#include "mlir/Transforms/WalkPatternRewriteDriver.h"

namespace fmathc {
#define GEN_PASS_DEF_EXPANDKERNELSPASS
#include "lowering/Transforms/Passes.h.inc"
} // namespace fmathc

using namespace mlir;
using namespace fmathc;

static bool isFloatScalarOrVector(Type type) {
  auto vector = dyn_cast<VectorType>(type);
  return type.isF32() || (vector && vector.getElementType().isF32() &&
                          vector.getRank() == 1 && !vector.isScalable());
}

namespace {
class ExpandKernel : public OpRewritePattern<ApproxOp> {
public:
  explicit ExpandKernel(TargetAttr target)
      : OpRewritePattern(target.getContext()), target(target) {}

  LogicalResult matchAndRewrite(ApproxOp op,
                                PatternRewriter &rewriter) const override {
    const MathFunction *function = findMathFunction(op.getFunction());
    if (!function || function->arity != op.getInputs().size() ||
        !isFloatScalarOrVector(op.getType()))
      return failure();
    const Kernel *kernel = findKernel(*function, op.getUlp().convertToDouble(),
                                      target, op.getCut());
    if (!kernel)
      return failure();

    ImplicitLocOpBuilder builder(op.getLoc(), rewriter);
    Emitter emitter(builder, target.getFeatures(), target.getRegisterBits());
    auto inputs = llvm::map_to_vector(op.getInputs(), [&](Value input) {
      return Float(emitter.split(input));
    });
    Float result = function->arity == 1
                       ? std::get<0>(kernel->build)(inputs[0])
                       : std::get<1>(kernel->build)(inputs[0], inputs[1]);
    rewriter.replaceOp(op, emitter.join(result.pack()));
    return success();
  }

private:
  TargetAttr target;
};

struct ExpandKernelsPass
    : fmathc::impl::ExpandKernelsPassBase<ExpandKernelsPass> {
  void runOnOperation() override {
    for (auto function : getOperation().getOps<func::FuncOp>()) {
      RewritePatternSet patterns(&getContext());
      populateKernelPatterns(patterns, TargetAttr::of(function));
      walkAndApplyPatterns(function, std::move(patterns));
    }
    getOperation().walk([&](ApproxOp op) {
      op.emitOpError("has no kernel for this type, bound and target");
      signalPassFailure();
    });
  }
};
} // namespace

void fmathc::populateKernelPatterns(RewritePatternSet &patterns,
                                    TargetAttr target) {
  patterns.add<ExpandKernel>(target);
}
