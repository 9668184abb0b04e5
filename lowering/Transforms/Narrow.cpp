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

/// A float tells the sine of an angle up to this to about four digits.
constexpr double largestAngle = 256;
/// An error of this share of a result is less than its rounding.
constexpr double unseen = 0x1p-26;

namespace {
/// The ways in which a double may not fit a float.
struct Loss {
  bool overflow, underflow;
};

/// What a value can suffer with no harm to the float that it ends in.
struct Tolerance {
  /// From this size on, it may as well be infinite.
  double huge = HUGE_VAL;
  /// It may be off by this much.
  double error = 0;

  Tolerance operator&(Tolerance other) const {
    return {std::max(huge, other.huge), std::min(error, other.error)};
  }
  bool covers(Loss loss) const {
    return (!loss.overflow || huge <= largestFinite<float>) &&
           (!loss.underflow || error >= smallestNormal<float>);
  }
};

/// The result's own, with room for a small term or factor on the way to it.
constexpr Tolerance ofFloat{0x1.fffp127, 0x1p-118};

struct Sizes {
  double least = 0, largest = HUGE_VAL;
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

static Tolerance besideTerm(Tolerance sum, Sizes other) {
  return {sum.huge + other.largest, std::max(sum.error, other.least * unseen)};
}

static Tolerance besideFactor(Tolerance product, Sizes other) {
  return {product.huge / other.least,
          other.largest > 0 ? product.error / other.largest : 0};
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
      if (tolerances.contains(op) && isNearCall(op) && tryChoosing(op))
        chosen.push_back(op);
    if (chosen.empty())
      return false;
    // What was a large double may now be infinite.
    for (Operation *op : ops)
      if (tolerances.contains(op) && isNearCall(op))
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
                   (tolerances.contains(use.getOwner()) && !isLargeAngle(use));
          }))
        continue;
      Tolerance common{0, HUGE_VAL};
      expressions.insert(op);
      for (OpOperand &use : op->getUses()) {
        if (roundsToFloat(use.getOwner())) {
          common = common & ofFloat;
          continue;
        }
        common = common & toleranceAt(use);
        expressions.unionSets(op, use.getOwner());
      }
      tolerances[op] = common;
    }
    for (Operation *op : ops)
      if (tolerances.contains(op) && !functionOf(op).empty())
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

  /// The tolerance of an operand, from that of the result.
  Tolerance toleranceAt(OpOperand &use) const {
    Operation *op = use.getOwner();
    Tolerance result = tolerances.at(op);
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
                        : Tolerance{result.error > 0
                                        ? operand(0).largest / result.error
                                        : HUGE_VAL,
                                    0};
    bool saturates = isAmong(op, {"exp", "exp2", "exp10", "expm1", "sinh",
                                  "cosh", "tanh", "erf", "erfc", "atan"});
    bool isFlat =
        isAmong(op, {"exp", "exp2", "exp10", "cosh", "erfc", "cos", "acos"});
    bool isLikeX = isAmong(op, {"expm1", "log1p", "sin", "tan", "asin", "atan",
                                "sinh", "tanh", "asinh", "atanh", "erf"});
    return {saturates ? 1 / unseen : HUGE_VAL,
            isFlat    ? unseen
            : isLikeX ? std::min(result.error, unseen)
                      : 0};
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
           !floatBehind(use.get()) && sizesAt(use).largest > largestAngle;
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
          !toleranceAt(use).covers(lossAt(use)))
        return false;
    }
    narrowed.insert(op);
    if (llvm::any_of(op->getUses(), [&](OpOperand &use) {
          return !tolerances.at(op).covers(lossAt(use));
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
  DenseMap<Operation *, Tolerance> tolerances;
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
