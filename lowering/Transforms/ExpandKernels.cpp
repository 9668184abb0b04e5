#include "lowering/Kernels/Lanes.h"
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

static bool hasKernels(Type type) {
  auto vector = dyn_cast<VectorType>(type);
  return isa<Float32Type, Float64Type>(getElementTypeOrSelf(type)) &&
         (!isa<ShapedType>(type) ||
          (vector && vector.getRank() == 1 && !vector.isScalable()));
}

template <typename T>
static Pack build(UnaryBuild<T> kernel, ArrayRef<Pack> inputs) {
  return kernel(Lanes<T>(inputs[0])).pack();
}

template <typename T>
static Pack build(BinaryBuild<T> kernel, ArrayRef<Pack> inputs) {
  return kernel(Lanes<T>(inputs[0]), Lanes<T>(inputs[1])).pack();
}

/// Targets differ in the sign and the payload of the NaNs that they make.
template <typename T>
static Pack withPlainNaN(const Pack &pack) {
  Lanes<T> x(pack);
  return select(isNaN(x), notANumber, x).pack();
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
        !hasKernels(op.getType()))
      return failure();
    const Kernel *kernel =
        findKernel({function, getElementTypeOrSelf(op.getType()).isF32()},
                   op.getUlp().convertToDouble(), target, op.getCut());
    if (!kernel)
      return failure();

    ImplicitLocOpBuilder builder(op.getLoc(), rewriter);
    Emitter emitter(builder, target.getFeatures(), target.getRegisterBits(),
                    op.getType());
    auto inputs = llvm::map_to_vector(
        op.getInputs(), [&](Value input) { return emitter.split(input); });
    Pack result = std::visit([&](auto each) { return build(each, inputs); },
                             kernel->build);
    if (target.has(Features::reproducible))
      result = result.element == Element::F32 ? withPlainNaN<float>(result)
                                              : withPlainNaN<double>(result);
    rewriter.replaceOp(op, emitter.join(result));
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
