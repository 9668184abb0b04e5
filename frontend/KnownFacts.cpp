#include "frontend/KnownFacts.h"

#include "mlir/IR/TypeUtilities.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace fmathc;

KnownFacts::KnownFacts(Function &function, TargetLibraryInfo &library)
    : dominators(function), loops(dominators), assumptions(function),
      evolution(function, library, assumptions, dominators, loops) {}

static FPClassTest classesRuledOut(const Value &value) {
  FPClassTest ruledOut = fcNone;
  if (const auto *parameter = dyn_cast<Argument>(&value))
    ruledOut = parameter->getNoFPClass();
  if (const auto *call = dyn_cast<CallBase>(&value))
    ruledOut = call->getRetNoFPClass();
  if (const auto *flagged = dyn_cast<FPMathOperator>(&value))
    ruledOut |= (flagged->hasNoNaNs() ? fcNan : fcNone) |
                (flagged->hasNoInfs() ? fcInf : fcNone);
  return ruledOut;
}

ConstantRange KnownFacts::rangeOfInteger(Value &value) {
  auto *phi = dyn_cast<PHINode>(&value);
  if (phi && !loops.isLoopHeader(phi->getParent()))
    return ConstantRange::getFull(value.getType()->getIntegerBitWidth());
  return evolution.getSignedRange(evolution.getSCEV(&value));
}

namespace {
/// factor * above / below, of two converted integers that may be missing.
struct Fraction {
  double factor = 1;
  CastInst *above = nullptr, *below = nullptr;

  /// Multiplies by `value`, or divides by it. Fails on any other form.
  bool include(Value *value, bool divides, unsigned depth = 0) {
    using namespace PatternMatch;
    const APFloat *constant = nullptr;
    Value *first = nullptr;
    Value *second = nullptr;
    if (match(value, m_APFloat(constant))) {
      // Far from the ends of float's range, so that no step overflows.
      double size = constant->convertToDouble();
      factor = divides ? factor / size : factor * size;
      return size >= 0x1p-8 && size <= 0x1p16;
    }
    if (isa<SIToFPInst, UIToFPInst>(value)) {
      auto *conversion = cast<CastInst>(value);
      return conversion->getSrcTy()->getScalarSizeInBits() <= 64 &&
             !std::exchange(divides ? below : above, conversion);
    }
    if (depth == 3)
      return false;
    bool isQuotient = match(value, m_FDiv(m_Value(first), m_Value(second)));
    return (isQuotient ||
            match(value, m_FMul(m_Value(first), m_Value(second)))) &&
           include(first, divides, depth + 1) &&
           include(second, divides != isQuotient, depth + 1);
  }
};
} // namespace

/// For c * i / n in a loop where 0 <= i < n, a little more than c. Ranges alone
/// cannot show this, because they do not relate i to n.
std::optional<double> KnownFacts::largestFraction(Value &value) {
  auto *instruction = dyn_cast<BinaryOperator>(&value);
  Fraction fraction;
  if (!instruction ||
      !(value.getType()->isFloatTy() || value.getType()->isDoubleTy()) ||
      !loops.getLoopFor(instruction->getParent()) ||
      !fraction.include(&value, false) || !fraction.above || !fraction.below)
    return std::nullopt;
  if (!isCounterBelow(*fraction.above, *fraction.below))
    return std::nullopt;
  constexpr double roundings = 1 + 0x1p-18;
  return fraction.factor * roundings;
}

/// Whether `i` converts a counter that runs from 0 to less than what `n`
/// converts.
bool KnownFacts::isCounterBelow(CastInst &i, CastInst &n) {
  bool isSigned = isa<SIToFPInst>(n) || n.hasNonNeg();
  if (i.getSrcTy() != n.getSrcTy() || (!isSigned && isa<SIToFPInst>(i)))
    return false;
  // By now the counter may have been widened, and is cut short again for use.
  Value *wide = i.getOperand(0);
  if (auto *narrowed = dyn_cast<TruncInst>(wide))
    wide = narrowed->getOperand(0);
  const auto *counter = dyn_cast<SCEVAddRecExpr>(evolution.getSCEV(wide));
  const SCEV *limit = evolution.getSCEV(n.getOperand(0));
  if (!counter || !counter->getStart()->isZero() ||
      !counter->getStepRecurrence(evolution)->isOne() ||
      !evolution.isLoopInvariant(limit, counter->getLoop()))
    return false;

  const Loop *loop = counter->getLoop();
  const SCEV *last = evolution.getSymbolicMaxBackedgeTakenCount(loop);
  if (isa<SCEVCouldNotCompute>(last) || last->getType() != wide->getType() ||
      !loop->contains(&i) ||
      !evolution.isLoopEntryGuardedByCond(
          loop, isSigned ? CmpInst::ICMP_SGT : CmpInst::ICMP_NE, limit,
          evolution.getZero(limit->getType())))
    return false;
  const SCEV *count =
      evolution.getAddExpr(last, evolution.getOne(last->getType()));
  limit = evolution.getNoopOrZeroExtend(limit, wide->getType());
  return count == limit || evolution.isLoopEntryGuardedByCond(
                               loop, CmpInst::ICMP_ULT, last, limit);
}

AssumeOp KnownFacts::assume(Value &value, mlir::Value raised,
                            mlir::OpBuilder &builder) {
  mlir::Type type = raised.getType();
  mlir::Operation *source = raised.getDefiningOp();
  bool isModelled = source && !isa<OpaqueOp>(source);
  auto create = [&](mlir::TypedAttr lowest, mlir::TypedAttr highest,
                    FPClassTest ruledOut) {
    return AssumeOp::create(builder, builder.getUnknownLoc(), raised, lowest,
                            highest, (ruledOut & fcNan) == fcNan,
                            (ruledOut & fcInf) == fcInf);
  };

  if (std::optional<double> largest = largestFraction(value))
    return create(builder.getFloatAttr(type, 0),
                  builder.getFloatAttr(type, *largest), fcNan);
  if (isModelled)
    return nullptr;
  if (isa<mlir::FloatType>(mlir::getElementTypeOrSelf(type))) {
    FPClassTest ruledOut = classesRuledOut(value);
    return ruledOut == fcNone ? nullptr : create(nullptr, nullptr, ruledOut);
  }
  if (!type.isInteger())
    return nullptr;
  ConstantRange range = rangeOfInteger(value);
  if (range.isFullSet() || range.isEmptySet() || range.isSignWrappedSet())
    return nullptr;
  return create(builder.getIntegerAttr(type, range.getSignedMin()),
                builder.getIntegerAttr(type, range.getSignedMax()), fcNone);
}
