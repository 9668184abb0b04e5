#include "lowering/Analysis/RangeAnalysis.h"
#include "lowering/Kernels/Format.h"
#include "lowering/MathFunctions.h"
#include "lowering/Transforms/Passes.h"
#include "lowering/Transforms/Rewriting.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/IR/Matchers.h"
#include "llvm/ADT/EquivalenceClasses.h"

namespace fmathc {
#define GEN_PASS_DEF_NARROWPASS
#include "lowering/Transforms/Passes.h.inc"
} // namespace fmathc

using namespace mlir;
using namespace fmathc;
using arith::FastMathFlags;

/// Multiplied by no more than this, an underflow still counts as one.
constexpr double modest = 256;
/// Beside terms between these, an overflow stays one and an underflow is
/// unseen.
constexpr double tiny = 0x1p-100;
constexpr double huge = 0x1p100;

namespace {
/// The ways in which a double may not fit a float.
struct Loss {
  bool overflow, underflow;

  Loss operator&(Loss other) const {
    return {overflow && other.overflow, underflow && other.underflow};
  }
  bool covers(Loss other) const {
    return (overflow || !other.overflow) && (underflow || !other.underflow);
  }
};

struct Sizes {
  double least = 0, largest = infinity;
};
} // namespace

static StringRef functionOf(Operation *op) {
  const MathFunction *function = mathFunctionOf(op);
  return function && function->evaluate && getPermittedUlp(op)
             ? StringRef(function->meaning)
             : "";
}

static bool isAmong(Operation *op, std::initializer_list<StringRef> functions) {
  return llvm::is_contained(functions, functionOf(op));
}

static bool passesOn(Operation *op) {
  return isa<arith::NegFOp, math::AbsFOp, arith::MinNumFOp, arith::MaxNumFOp,
             fmathc::SelectOp>(op);
}

static bool isFastDouble(Operation *op) {
  return op->getNumResults() == 1 && op->getResult(0).getType().isF64() &&
         bitEnumContainsAll(getFastMathFlags(op),
                            FastMathFlags::reassoc | FastMathFlags::afn) &&
         (passesOn(op) || !functionOf(op).empty() ||
          isa<arith::AddFOp, arith::SubFOp, arith::MulFOp, arith::DivFOp,
              MulAddOp, math::SqrtOp>(op));
}

static bool isLeaf(Value value) {
  return !value.getType().isF64() || floatBehind(value) ||
         matchPattern(value, m_Constant());
}

static Loss besideTerm(Loss harmless, Sizes other) {
  return {harmless.overflow && other.largest < huge,
          harmless.underflow || other.least > tiny};
}

static Loss besideFactor(Loss harmless, Sizes other) {
  return harmless & Loss{other.least >= 1, other.largest <= modest};
}

namespace {
class Narrower {
public:
  explicit Narrower(const RangeAnalysis &ranges) : ranges(ranges) {}

  /// `ops` are fast doubles, with definitions before uses.
  bool run(ArrayRef<Operation *> ops) {
    findCandidates(ops);
    SmallVector<Operation *> chosen;
    for (Operation *op : ops)
      if (harmless.contains(op) && isNearCall(op) && tryChoosing(op))
        chosen.push_back(op);
    if (chosen.empty())
      return false;
    // What was a large double may now be infinite.
    for (Operation *op : ops)
      if (harmless.contains(op) && isNearCall(op))
        setFastMathFlags(
            op, bitEnumClear(getFastMathFlags(op), FastMathFlags::ninf));
    for (Operation *op : chosen)
      narrow(op);
    return true;
  }

private:
  /// Those that are on float data, and that end in floats.
  void findCandidates(ArrayRef<Operation *> ops) {
    DenseSet<Operation *> onFloats;
    for (Operation *op : ops)
      if (llvm::all_of(op->getOperands(), [&](Value operand) {
            return isLeaf(operand) ||
                   onFloats.contains(operand.getDefiningOp());
          }))
        onFloats.insert(op);
    for (Operation *op : llvm::reverse(ops)) {
      if (!onFloats.contains(op) || op->use_empty() ||
          !llvm::all_of(op->getUses(), [&](OpOperand &use) {
            return roundsToFloat(use.getOwner()) ||
                   (harmless.contains(use.getOwner()) && !isLargeAngle(use));
          }))
        continue;
      Loss common{true, true};
      expressions.insert(op);
      for (OpOperand &use : op->getUses()) {
        if (roundsToFloat(use.getOwner()))
          continue;
        common = common & harmlessAt(use);
        expressions.unionSets(op, use.getOwner());
      }
      harmless[op] = common;
    }
    for (Operation *op : ops)
      if (harmless.contains(op) && !functionOf(op).empty())
        withCalls.insert(expressions.getLeaderValue(op));
  }

  bool isNearCall(Operation *op) const {
    return withCalls.contains(expressions.getLeaderValue(op));
  }

  Sizes sizesAt(OpOperand &use) const {
    Range range = ranges.at(use);
    if (!range.isFloat())
      return {};
    const FloatRange &x = range.floats();
    return {std::max({x.lowest(), -x.highest(), 0.0}), x.largestSize()};
  }

  /// The losses in an operand that do no more than harmless ones in the result.
  Loss harmlessAt(OpOperand &use) const {
    Operation *op = use.getOwner();
    Loss result = harmless.at(op);
    unsigned index = use.getOperandNumber();
    auto operand = [&](unsigned other) {
      return sizesAt(op->getOpOperand(other));
    };
    if (passesOn(op))
      return result;
    if (isa<arith::AddFOp, arith::SubFOp>(op))
      return besideTerm(result, operand(1 - index));
    if (isa<arith::MulFOp>(op))
      return besideFactor(result, operand(1 - index));
    if (isa<MulAddOp>(op))
      return index == 2
                 ? besideTerm(result,
                              {0, operand(0).largest * operand(1).largest})
                 : besideFactor(besideTerm(result, operand(2)),
                                operand(1 - index));
    if (isa<arith::DivFOp>(op))
      return index == 0 ? besideFactor(result, {1 / operand(1).largest,
                                                1 / operand(1).least})
                        : Loss{result.underflow && operand(0).largest <= modest,
                               false};
    bool saturates = isAmong(op, {"exp", "exp2", "exp10", "expm1", "sinh",
                                  "cosh", "tanh", "erf", "erfc", "atan"});
    bool isFlat =
        isAmong(op, {"exp", "exp2", "exp10", "cosh", "erfc", "cos", "acos"});
    bool isLikeX = isAmong(op, {"expm1", "log1p", "sin", "tan", "asin", "atan",
                                "sinh", "tanh", "asinh", "atanh", "erf"});
    return {saturates, isFlat || (isLikeX && result.underflow)};
  }

  Loss lossAt(OpOperand &use) const {
    if (!use.get().getType().isF64() || floatBehind(use.get()))
      return {false, false};
    Sizes sizes = sizesAt(use);
    Operation *source = use.get().getDefiningOp();
    // The other operations give nothing smaller than their float operands.
    bool mayShrink =
        !narrowed.contains(source) ||
        isa<arith::MulFOp, arith::DivFOp, MulAddOp>(source) ||
        isAmong(source, {"exp", "exp2", "exp10", "pow", "erfc", "atan2"});
    return {sizes.largest > largestFinite<float>,
            mayShrink && sizes.least < smallestNormal<float> &&
                sizes.largest > 0};
  }

  /// A float that stands for a large angle says nothing of its sine.
  bool isLargeAngle(OpOperand &use) const {
    return isAmong(use.getOwner(), {"sin", "cos", "tan"}) &&
           !floatBehind(use.get()) && sizesAt(use).largest > modest;
  }

  bool tryChoosing(Operation *op) {
    // A lone call needs no fast-math for this, and is left to fmath-approx.
    if (!functionOf(op).empty() &&
        llvm::all_of(op->getOperands(), floatBehind) &&
        llvm::all_of(op->getUsers(), roundsToFloat))
      return false;
    for (OpOperand &use : op->getOpOperands()) {
      // Only a call is worth rounding a double operand for.
      bool isRounded =
          !isLeaf(use.get()) && !narrowed.contains(use.get().getDefiningOp());
      if ((isRounded && functionOf(op).empty()) || isLargeAngle(use) ||
          !harmlessAt(use).covers(lossAt(use)))
        return false;
    }
    narrowed.insert(op);
    if (llvm::any_of(op->getUses(), [&](OpOperand &use) {
          return !harmless.at(op).covers(lossAt(use));
        }))
      narrowed.erase(op);
    return narrowed.contains(op);
  }

  static void narrow(Operation *op) {
    ImplicitLocOpBuilder builder(op->getLoc(), op);
    Type type = builder.getF32Type();
    auto operands = llvm::map_to_vector(op->getOperands(), [&](Value operand) {
      return operand.getType().isF64() ? asFloat(builder, operand) : operand;
    });
    if (!functionOf(op).empty())
      remark::passed(op->getLoc(), remarkOf("fmath-narrow", "Narrowed"))
          << remark::metric("Callee", functionOf(op))
          << " on float data computed in float, as fast-math permits";
    Operation *copy = builder.clone(*op);
    copy->setOperands(operands);
    copy->getResult(0).setType(type);
    Value wide = arith::ExtFOp::create(builder, builder.getF64Type(),
                                       copy->getResult(0));
    op->getResult(0).replaceAllUsesWith(wide);
    eraseWithUnusedSources(op);
    for (Operation *user : llvm::to_vector(wide.getUsers())) {
      if (!roundsToFloat(user))
        continue;
      user->getResult(0).replaceAllUsesWith(copy->getResult(0));
      eraseWithUnusedSources(user);
    }
  }

  const RangeAnalysis &ranges;
  DenseMap<Operation *, Loss> harmless;
  llvm::EquivalenceClasses<Operation *> expressions;
  DenseSet<Operation *> withCalls, narrowed;
};

struct NarrowPass : fmathc::impl::NarrowPassBase<NarrowPass> {
  void runOnOperation() override {
    auto ops = llvm::to_vector(llvm::make_filter_range(
        llvm::make_pointer_range(getOperation().getOps()), isFastDouble));
    if (TargetAttr::of(getOperation()).has(Features::reproducible) ||
        llvm::none_of(ops,
                      [](Operation *op) {
                        return llvm::any_of(op->getUsers(), roundsToFloat);
                      }) ||
        !Narrower(getAnalysis<RangeAnalysis>()).run(ops))
      markAllAnalysesPreserved();
  }
};
} // namespace
