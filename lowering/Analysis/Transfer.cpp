#include "lowering/Analysis/Transfer.h"

#include "lowering/Analysis/FloatArithmetic.h"
#include "lowering/Analysis/MathRanges.h"
#include "lowering/Dialect/FMath.h"
#include "lowering/Dialect/Predicates.h"

#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/IR/Matchers.h"
#include "llvm/ADT/TypeSwitch.h"
#include "llvm/IR/InstrTypes.h"
#include "llvm/IR/Operator.h"

#include <cmath>

using namespace mlir;
using namespace fmathc;
using arith::FastMathFlags;
using llvm::CmpInst;
using llvm::ConstantRange;

//===----------------------------------------------------------------------===//
// Integers
//===----------------------------------------------------------------------===//

static ConstantRange integerResult(Operation *op, ArrayRef<Range> operands,
                                   const ConstantRange &any) {
  if (operands.empty())
    return any;
  unsigned bits = any.getBitWidth();
  if (isa<arith::FPToSIOp, arith::FPToUIOp>(op) && operands[0].isFloat())
    return convert(operands[0].floats(), isa<arith::FPToSIOp>(op), bits);
  if (!llvm::all_of(operands, std::mem_fn(&Range::isInteger)))
    return any;

  const ConstantRange &a = operands.front().integers();
  const ConstantRange &b = operands.back().integers();
  unsigned noWrap = 0;
  if (auto flagged = dyn_cast<arith::ArithIntegerOverflowFlagsInterface>(op)) {
    using llvm::OverflowingBinaryOperator;
    noWrap =
        (flagged.hasNoSignedWrap() ? OverflowingBinaryOperator::NoSignedWrap
                                   : 0) |
        (flagged.hasNoUnsignedWrap() ? OverflowingBinaryOperator::NoUnsignedWrap
                                     : 0);
  }
  using namespace arith;
  return TypeSwitch<Operation *, ConstantRange>(op)
      .Case([&](AddIOp) { return a.addWithNoWrap(b, noWrap); })
      .Case([&](SubIOp) { return a.subWithNoWrap(b, noWrap); })
      .Case([&](MulIOp) { return a.multiplyWithNoWrap(b, noWrap); })
      .Case([&](ShLIOp) { return a.shlWithNoWrap(b, noWrap); })
      .Case([&](ShRSIOp) { return a.ashr(b); })
      .Case([&](ShRUIOp) { return a.lshr(b); })
      .Case([&](DivSIOp) { return a.sdiv(b); })
      .Case([&](DivUIOp) { return a.udiv(b); })
      .Case([&](RemSIOp) { return a.srem(b); })
      .Case([&](RemUIOp) { return a.urem(b); })
      .Case([&](AndIOp) { return a.binaryAnd(b); })
      .Case([&](OrIOp) { return a.binaryOr(b); })
      .Case([&](XOrIOp) { return a.binaryXor(b); })
      .Case([&](MinSIOp) { return a.smin(b); })
      .Case([&](MinUIOp) { return a.umin(b); })
      .Case([&](MaxSIOp) { return a.smax(b); })
      .Case([&](MaxUIOp) { return a.umax(b); })
      .Case([&](ExtSIOp) { return a.signExtend(bits); })
      .Case([&](ExtUIOp) { return a.zeroExtend(bits); })
      .Case([&](TruncIOp) { return a.truncate(bits); })
      .Case<CeilDivSIOp, FloorDivSIOp>([&](Operation *) {
        return a.isAllNonNegative() && b.isAllNonNegative()
                   ? ConstantRange::getNonEmpty(APInt(bits, 0),
                                                a.getSignedMax() + 1)
                   : any;
      })
      .Default(any);
}

//===----------------------------------------------------------------------===//
// Floats
//===----------------------------------------------------------------------===//

/// A generous share of a value for what a few roundings or an estimate add.
static double relaxedError(const FloatRange &x) {
  return std::ldexp(16.0, -int(APFloat::semanticsPrecision(x.semantics())));
}

/// The sign of `value` / `factor` where its form shows it, as in -x or 0.5 * x.
static std::optional<bool> isNegativeMultiple(Value value, Value factor) {
  if (value == factor)
    return false;
  if (auto negation = value.getDefiningOp<arith::NegFOp>();
      negation && negation.getOperand() == factor)
    return true;
  APFloat constant(0.0);
  if (auto product = value.getDefiningOp<arith::MulFOp>();
      product && product.getLhs() == factor &&
      matchPattern(product.getRhs(), m_ConstantFloat(&constant)))
    return constant.isNegative();
  return std::nullopt;
}

/// The product of the first two operands, which may be a multiple of a square.
static FloatRange productOf(Operation *op, const FloatRange &a,
                            const FloatRange &b) {
  Value left = op->getOperand(0);
  Value right = op->getOperand(1);
  std::optional<bool> isNegative = isNegativeMultiple(left, right);
  if (!isNegative)
    isNegative = isNegativeMultiple(right, left);
  if (!isNegative)
    return multiply(a, b);
  FloatRange size = left == right ? square(a) : multiply(a.abs(), b.abs());
  return *isNegative ? -size : size;
}

/// Reassociated, a sum that may cancel has other rounding errors, up to those
/// of its largest term.
static FloatRange sumOf(const FloatRange &a, const FloatRange &b,
                        FastMathFlags flags) {
  FloatRange sum = add(a, b);
  bool mayCancel = (a.lowest() < 0 && b.highest() > 0) ||
                   (a.highest() > 0 && b.lowest() < 0);
  if (!mayCancel || !bitEnumContainsAll(flags, FastMathFlags::reassoc))
    return sum;
  return loosen(sum, 0,
                relaxedError(a) * std::max(a.largestSize(), b.largestSize()));
}

static std::optional<FloatRange> rangeOfMathOp(Operation *op,
                                               ArrayRef<FloatRange> inputs) {
  if (auto approximation = dyn_cast<ApproxOp>(op)) {
    const MathFunction *function =
        findMathFunction(approximation.getFunction());
    if (function && function->evaluate && function->arity == inputs.size())
      return rangeOfCall(*function, inputs,
                         approximation.getUlp().convertToDouble());
  }
  if (const MathFunction *function = mathFunctionOf(op);
      function && function->evaluate)
    return rangeOfCall(*function, inputs, getPermittedUlp(op));
  return std::nullopt;
}

static FloatRange arithmetic(Operation *op, ArrayRef<FloatRange> inputs,
                             const FloatRange &any) {
  const FloatRange &a = inputs.front();
  const FloatRange &b = inputs[std::min<size_t>(1, inputs.size() - 1)];
  FastMathFlags flags = getFastMathFlags(op);
  using namespace arith;
  using namespace math;
  return TypeSwitch<Operation *, FloatRange>(op)
      .Case([&](NegFOp) { return -a; })
      .Case([&](AbsFOp) { return a.abs(); })
      .Case([&](AddFOp) { return sumOf(a, b, flags); })
      .Case([&](SubFOp) { return sumOf(a, -b, flags); })
      .Case([&](MulFOp) { return productOf(op, a, b); })
      .Case([&](DivFOp) { return divide(a, b); })
      .Case([&](RemFOp) { return remainder(a, b); })
      .Case([&](SqrtOp) { return squareRoot(a); })
      .Case([&](CopySignOp) { return copySign(a, b); })
      .Case([&](MaxNumFOp) { return maximum(a, b, false); })
      .Case([&](MinNumFOp) { return -maximum(-a, -b, false); })
      .Case([&](MaximumFOp) { return maximum(a, b, true); })
      .Case([&](MinimumFOp) { return -maximum(-a, -b, true); })
      .Case<FmaOp, MulAddOp>([&](Operation *) {
        return sumOf(productOf(op, a, b), inputs[2], flags);
      })
      .Case<ExtFOp, TruncFOp>(
          [&](Operation *) { return convert(a, any.semantics()); })
      .Case<FloorOp, CeilOp, TruncOp, RoundOp, RoundEvenOp>(
          [&](Operation *) { return roundToInteger(a); })
      .Default(
          [&](Operation *) { return rangeOfMathOp(op, inputs).value_or(any); });
}

/// What is left of `x` as an operand or the result of an operation with
/// `flags`.
static FloatRange underFlags(FloatRange x, FastMathFlags flags) {
  if (bitEnumContainsAll(flags, FastMathFlags::nnan))
    x = x.without(llvm::fcNan);
  if (bitEnumContainsAll(flags, FastMathFlags::ninf))
    x = x.finite();
  if (bitEnumContainsAll(flags, FastMathFlags::nsz) && x.mayBe(llvm::fcZero))
    x = x.with(llvm::fcZero);
  return x;
}

static FloatRange floatResult(Operation *op, ArrayRef<Range> operands,
                              const FloatRange &any) {
  if (isa<arith::SIToFPOp, arith::UIToFPOp>(op) && operands[0].isInteger())
    return convert(operands[0].integers(), isa<arith::SIToFPOp>(op),
                   any.semantics());
  if (operands.empty() || !llvm::all_of(operands, std::mem_fn(&Range::isFloat)))
    return any;

  FastMathFlags flags = getFastMathFlags(op);
  auto inputs = llvm::map_to_vector<3>(operands, [&](const Range &operand) {
    return underFlags(operand.floats(), flags);
  });
  FloatRange result = arithmetic(op, inputs, any);
  // These flags let LLVM round in other places, or use an estimate.
  if (isa<arith::AddFOp, arith::SubFOp, arith::MulFOp, arith::DivFOp, MulAddOp,
          math::FmaOp, math::SqrtOp>(op) &&
      bitEnumContainsAny(flags, FastMathFlags::reassoc | FastMathFlags::arcp |
                                    FastMathFlags::afn))
    result = loosen(result, relaxedError(result));
  return underFlags(result, flags);
}

//===----------------------------------------------------------------------===//
// Both
//===----------------------------------------------------------------------===//

static Range rangeOfAttribute(Attribute attribute, const Range &any) {
  if (auto lanes = dyn_cast_if_present<SplatElementsAttr>(attribute))
    attribute = lanes.getSplatValue<Attribute>();
  if (auto integer = dyn_cast_if_present<IntegerAttr>(attribute);
      integer && any.isInteger())
    return ConstantRange(integer.getValue());
  if (auto real = dyn_cast_if_present<FloatAttr>(attribute);
      real && any.isFloat())
    return FloatRange(real.getValue());
  return any;
}

static Range assumedRange(AssumeOp op, const Range &any) {
  Range lowest = rangeOfAttribute(op.getLowestAttr(), any);
  Range highest = rangeOfAttribute(op.getHighestAttr(), any);
  if (any.isInteger())
    return ConstantRange::getNonEmpty(lowest.integers().getSignedMin(),
                                      highest.integers().getSignedMax() + 1);
  if (!any.isFloat())
    return any;
  FloatRange assumed(any.floats().semantics(), lowest.floats().lowest(),
                     highest.floats().highest());
  return underFlags(
      assumed,
      (op.getNotNan() ? FastMathFlags::nnan : FastMathFlags::none) |
          (op.getFinite() ? FastMathFlags::ninf : FastMathFlags::none));
}

Range fmathc::rangeOfResult(Operation *op, ArrayRef<Range> operands) {
  Type type = op->getResult(0).getType();
  Range any = Range::full(type);
  if (isa<SelectOp, arith::SelectOp>(op)) {
    Range either = operands[1].unionWith(operands[2]);
    return either.isFloat() ? underFlags(either.floats(), getFastMathFlags(op))
                            : either;
  }
  if (isa<OpaqueOp>(op))
    return any;
  if (llvm::any_of(operands, std::mem_fn(&Range::isEmpty)))
    return Range::empty(type);
  if (auto constant = dyn_cast<arith::ConstantOp>(op))
    return rangeOfAttribute(constant.getValue(), any);
  if (auto assumption = dyn_cast<AssumeOp>(op))
    return operands[0].intersectWith(assumedRange(assumption, any));
  if (any.isInteger())
    return integerResult(op, operands, any.integers());
  return any.isFloat() ? floatResult(op, operands, any.floats()) : any;
}

static FloatRange floatsSatisfying(CmpInst::Predicate predicate,
                                   const FloatRange &other) {
  const llvm::fltSemantics &type = other.semantics();
  auto allows = [&](CmpInst::Predicate outcome) { return predicate & outcome; };
  FloatRange any(type);
  if (allows(CmpInst::FCMP_UNO) && other.mayBeNaN())
    return any;
  FloatRange found(type, 1, 0,
                   allows(CmpInst::FCMP_UNO) ? llvm::fcNan : llvm::fcNone);
  if (!other.hasNumbers())
    return found;
  auto above = [&](double bound) {
    return FloatRange(type, nextFloat(type, bound, true), FloatRange::unbounded,
                      FloatRange::numbers);
  };
  if (allows(CmpInst::FCMP_OEQ))
    found = found.unionWith(
        {type, other.lowest(), other.highest(), FloatRange::numbers});
  if (allows(CmpInst::FCMP_OGT) && other.lowest() < FloatRange::unbounded)
    found = found.unionWith(above(other.lowest()));
  if (allows(CmpInst::FCMP_OLT) && other.highest() > -FloatRange::unbounded)
    found = found.unionWith(-above(-other.highest()));
  return found;
}

Range fmathc::rangeOfCompared(Operation *comparison, unsigned side,
                              bool outcome, const Range &otherSide) {
  CmpInst::Predicate predicate = predicateOf(comparison);
  if (!outcome)
    predicate = CmpInst::getInversePredicate(predicate);
  if (side == 1)
    predicate = CmpInst::getSwappedPredicate(predicate);
  if (otherSide.isInteger())
    return ConstantRange::makeAllowedICmpRegion(predicate,
                                                otherSide.integers());
  if (!otherSide.isFloat())
    return otherSide;
  FastMathFlags flags = getFastMathFlags(comparison);
  return underFlags(
      floatsSatisfying(predicate, underFlags(otherSide.floats(), flags)),
      flags);
}

bool fmathc::isInvertible(Operation *op) {
  if (isa<arith::AddIOp>(op))
    return matchPattern(op->getOperand(1), m_Constant());
  return isa<math::AbsFOp, arith::NegFOp, arith::ExtFOp, arith::FPToSIOp,
             arith::SIToFPOp, arith::ExtSIOp>(op) &&
         Range::full(op->getResult(0).getType()) != Range() &&
         Range::full(op->getOperand(0).getType()) != Range();
}

Range fmathc::rangeOfFirstOperand(Operation *op, const Range &result) {
  Range any = Range::full(op->getOperand(0).getType());
  if (result.isEmpty())
    return Range::empty(op->getOperand(0).getType());
  APInt offset;
  if (isa<arith::AddIOp>(op))
    return any.isInteger() &&
                   matchPattern(op->getOperand(1), m_ConstantInt(&offset))
               ? result.integers().subtract(offset)
               : any;
  if (isa<arith::ExtSIOp>(op))
    return result.integers()
        .intersectWith(
            any.integers().signExtend(result.integers().getBitWidth()),
            ConstantRange::Signed)
        .truncate(any.integers().getBitWidth());
  if (isa<arith::FPToSIOp>(op)) {
    // Programs test the integer to catch NaN, with success that varies by CPU.
    FloatRange whole =
        convert(result.integers(), true, any.floats().semantics());
    return FloatRange::around(whole.semantics(), whole.lowest() - 1,
                              whole.highest() + 1);
  }
  const FloatRange &floats = result.floats();
  if (isa<arith::SIToFPOp>(op))
    return convert(loosen(floats, relaxedError(floats)), true,
                   any.integers().getBitWidth());
  if (isa<arith::ExtFOp>(op))
    return FloatRange(any.floats().semantics(), floats.lowest(),
                      floats.highest(), floats.kinds() | llvm::fcSubnormal);
  if (isa<arith::NegFOp>(op))
    return -floats;
  FloatRange sizes = floats.intersectWith({floats.semantics(), 0});
  return sizes.unionWith(-sizes);
}
