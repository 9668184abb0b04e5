#include "lowering/Analysis/RangeAnalysis.h"
#include "lowering/Transforms/ApplyLocally.h"
#include "lowering/Transforms/KernelChoice.h"
#include "lowering/Transforms/Passes.h"
#include "lowering/Transforms/Rewriting.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/Matchers.h"
#include "mlir/IR/TypeUtilities.h"

namespace fmathc {
#define GEN_PASS_DEF_APPROXIMATEPASS
#include "lowering/Transforms/Passes.h.inc"
} // namespace fmathc

using namespace mlir;
using namespace fmathc;

static bool isExactlyFloat(Value wide) {
  if (floatBehind(wide))
    return true;
  APFloat constant(0.0);
  bool isInexact = true;
  if (matchPattern(wide, m_ConstantFloat(&constant)))
    constant.convert(APFloat::IEEEsingle(), APFloat::rmTowardZero, &isInexact);
  return !isInexact;
}

static bool isFloatInEffect(Operation *op) {
  return isFloat(op->getResult(0)) ||
         (llvm::all_of(op->getOperands(), isExactlyFloat) &&
          llvm::all_of(op->getUsers(), roundsToFloat));
}

static bool narrows(Operation *op, const Kernel &kernel) {
  return kernel.isFloat() && !isFloat(op->getResult(0));
}

namespace {
class Approximate : public RewritePattern {
public:
  Approximate(TargetAttr target, const RangeAnalysis &ranges)
      : RewritePattern(MatchAnyOpTypeTag(), 1, target.getContext()),
        target(target), ranges(ranges) {}

  LogicalResult matchAndRewrite(Operation *op,
                                PatternRewriter &rewriter) const override {
    std::optional<double> ulp = getPermittedUlp(op);
    const MathFunction *function = ulp ? mathFunctionOf(op) : nullptr;
    if (!function)
      return failure();
    // What is proven depends on the target and on the level of optimization.
    bool inFloat = target.has(Features::reproducible)
                       ? isFloat(op->getResult(0))
                       : isFloatInEffect(op);
    const Kernel *kernel =
        chooseKernel({function, inFloat}, *ulp, target,
                     [&](const Kernel &each) { return suits(each, op); });
    if (!kernel) {
      reportLibm(op, *ulp);
      return failure();
    }
    useKernel(op, *kernel, rewriter);
    return success();
  }

private:
  bool suits(const Kernel &kernel, Operation *op) const {
    // Constants fold away in any kernel. The whole one gives the usual bits.
    if (target.has(Features::reproducible) ||
        llvm::all_of(op->getOperands(), [](Value input) {
          return matchPattern(input, m_Constant());
        }))
      return kernel.cut.empty();
    return llvm::all_of(op->getOpOperands(), [&](OpOperand &use) {
      return holds(kernel.domains[use.getOperandNumber()], ranges.at(use));
    });
  }

  /// The widest range for which a unary function has a kernel that is faster
  /// than `whole`; empty if there is none.
  std::string domainOfCut(Operation *op, const Kernel &whole) const {
    const Domain *widest = nullptr;
    auto widthOf = [](const Domain &domain) {
      return std::min(domain.highest, double(largestFinite<float>)) -
             std::max(domain.lowest, -double(largestFinite<float>));
    };
    if (op->getNumOperands() == 1 && !target.has(Features::reproducible))
      chooseKernel({mathFunctionOf(op), whole.isFloat()}, *getPermittedUlp(op),
                   target, [&](const Kernel &each) {
                     const Domain &domain = each.domains.front();
                     if (!each.cut.empty() &&
                         (!widest || widthOf(domain) > widthOf(*widest)))
                       widest = &domain;
                     return &each == &whole;
                   });
    if (!widest)
      return "";
    return FloatRange(whole.isFloat() ? APFloat::IEEEsingle()
                                      : APFloat::IEEEdouble(),
                      widest->lowest, widest->highest, FloatRange::numbers)
        .describe();
  }

  /// Only facts. The driver words them, once it knows the call's width.
  void reportKernel(Operation *op, const Kernel &kernel) const {
    auto report =
        remark::passed(op->getLoc(), remarkOf("fmath-approx", "Approximated"));
    if (!report)
      return;
    report << remark::metric("Callee", calleeOf(op));
    if (mathFunctionOf(op)->isExact())
      return;
    report << remark::metric("Type",
                             StringRef(kernel.isFloat() ? "float" : "double"))
           << remark::metric("Bound", formatUlp(kernel.ulp));
    auto proven = llvm::map_to_vector(op->getOpOperands(), [&](OpOperand &use) {
      return ranges.at(use).floats();
    });
    if (!kernel.cut.empty() ||
        proven.front().largestSize() < largestFinite<float> / 2)
      report << remark::metric(
          "Range", llvm::join(llvm::map_range(
                                  proven, std::mem_fn(&FloatRange::describe)),
                              " by "));
    if (kernel.cut.empty())
      report << remark::metric("Domain", domainOfCut(op, kernel));
    else
      report << remark::metric("Cut", StringRef(kernel.cut));
  }

  static std::string calleeOf(Operation *op) {
    return LibmFunction{mathFunctionOf(op), isFloat(op->getResult(0))}.name();
  }

  void useKernel(Operation *op, const Kernel &kernel,
                 PatternRewriter &rewriter) const {
    reportKernel(op, kernel);
    ImplicitLocOpBuilder builder(op->getLoc(), rewriter);
    auto inputs = llvm::map_to_vector(op->getOperands(), [&](Value input) {
      return narrows(op, kernel) ? asFloat(builder, input) : input;
    });
    Value approximation =
        ApproxOp::create(rewriter, op->getLoc(), inputs.front().getType(),
                         mathFunctionOf(op)->name, APFloat(kernel.ulp), inputs,
                         getFastMathFlags(op), kernel.cut);
    if (!narrows(op, kernel))
      return rewriter.replaceOp(op, approximation);
    for (Operation *rounding : llvm::to_vector(op->getUsers()))
      rewriter.replaceOp(rounding, approximation);
    rewriter.eraseOp(op);
  }

  void reportLibm(Operation *op, double ulp) const {
    std::string reason =
        "it has no kernel within " + formatUlp(ulp) + " ULP for this target";
    remark::missed(op->getLoc(), remarkOf("fmath-approx", "NoKernel"))
        << remark::metric("Callee", calleeOf(op))
        << " stays a libm call: " << remark::metric("Reason", reason);
  }

  TargetAttr target;
  const RangeAnalysis &ranges;
};

struct ApproximatePass : fmathc::impl::ApproximatePassBase<ApproximatePass> {
  void runOnOperation() override {
    if (llvm::none_of(getOperation().getOps(),
                      [](Operation &op) { return getPermittedUlp(&op); }))
      return markAllAnalysesPreserved();
    RewritePatternSet patterns(&getContext());
    populateApproximationPatterns(patterns, TargetAttr::of(getOperation()),
                                  getAnalysis<RangeAnalysis>());
    applyLocally(getOperation(), std::move(patterns));
  }
};
} // namespace

void fmathc::populateApproximationPatterns(RewritePatternSet &patterns,
                                           TargetAttr target,
                                           const RangeAnalysis &ranges) {
  patterns.add<Approximate>(target, ranges);
}
