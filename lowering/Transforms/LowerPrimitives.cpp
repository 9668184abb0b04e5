// What differs by target in a kernel: each primitive, lowered once.

#include "lowering/Transforms/Passes.h"
#include "lowering/Transforms/X86.h"

#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/IR/Matchers.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace fmathc;

static Value toAvx512(ImplicitLocOpBuilder &builder, StringRef instruction,
                      ArrayRef<Value> operands, std::optional<int> immediate) {
  Type type = operands.front().getType();
  bool isScalar = !isa<VectorType>(type);
  int64_t bits = getElementTypeOrSelf(type).getIntOrFloatBitWidth();
  int64_t lanes = (isScalar ? 128 : 512) / bits;
  auto slice = [&](int64_t first) {
    return llvm::map_to_vector(operands, [&](Value operand) {
      return sliceLanes(builder, operand, first, lanes);
    });
  };
  if (laneCount(type) > lanes)
    return concatenateLanes(
        builder, {toAvx512(builder, instruction, slice(0), immediate),
                  toAvx512(builder, instruction, slice(lanes), immediate)});

  auto integer = [&](int64_t value, unsigned width) -> Value {
    return arith::ConstantIntOp::create(builder, value, width);
  };
  SmallVector<Value> arguments = slice(0);
  Value first = arguments.front();
  // The scalar forms take their upper lanes from a leading operand.
  if (isScalar && arguments.size() == 1)
    arguments.push_back(first);
  if (immediate)
    arguments.push_back(integer(*immediate, 32));
  constexpr int currentRounding = 4;
  arguments.append({first, integer(-1, std::max<int64_t>(lanes, 8))});
  // The estimates are the masked instructions that do not round.
  if (instruction.starts_with("mask."))
    arguments.push_back(integer(currentRounding, 32));
  return callX86(builder,
                 "avx512." + instruction + (isScalar ? ".s" : ".p") +
                     (bits == 32 ? "s" : "d") + (isScalar ? "" : ".512"),
                 type, arguments);
}

static LogicalResult lowerToAvx512(Operation *op, PatternRewriter &rewriter,
                                   StringRef instruction,
                                   std::optional<int> immediate = {}) {
  if (!TargetAttr::of(op).has(Features::avx512))
    return failure();
  ImplicitLocOpBuilder builder(op->getLoc(), rewriter);
  rewriter.replaceOp(op,
                     toAvx512(builder, instruction,
                              llvm::to_vector(op->getOperands()), immediate));
  return success();
}

static LogicalResult lowerScale(ScaleOp op, PatternRewriter &rewriter) {
  return lowerToAvx512(op, rewriter, "mask.scalef");
}

static LogicalResult lowerExponent(ExponentOp op, PatternRewriter &rewriter) {
  return lowerToAvx512(op, rewriter, "mask.getexp");
}

static LogicalResult lowerInverseRoot(InverseRootOp op,
                                      PatternRewriter &rewriter) {
  return lowerToAvx512(op, rewriter, "rsqrt14");
}

static LogicalResult lowerSignificand(SignificandOp op,
                                      PatternRewriter &rewriter) {
  constexpr int nanIfNegative = 8;
  constexpr int centred = 3;
  return lowerToAvx512(op, rewriter, "mask.getmant",
                       nanIfNegative | (op.getCentred() ? centred : 0));
}

static LogicalResult lowerToInteger(ToIntegerOp op, PatternRewriter &rewriter) {
  rewriter.replaceOpWithNewOp<LLVM::FreezeOp>(
      op, arith::FPToSIOp::create(rewriter, op.getLoc(), op.getType(),
                                  op.getValue()));
  return success();
}

/// A sum has the same bits, and more pipes to run on.
static LogicalResult dropUnitFactor(math::FmaOp op, PatternRewriter &rewriter) {
  for (auto [factor, other] :
       {std::pair(op.getA(), op.getB()), std::pair(op.getB(), op.getA())}) {
    APFloat value(0.0);
    if (!matchPattern(factor, m_ConstantFloat(&value)) ||
        !abs(value).isExactlyValue(1))
      continue;
    if (value.isNegative())
      rewriter.replaceOpWithNewOp<arith::SubFOp>(op, op.getC(), other);
    else
      rewriter.replaceOpWithNewOp<arith::AddFOp>(op, other, op.getC());
    return success();
  }
  return failure();
}

void fmathc::populatePrimitivePatterns(RewritePatternSet &patterns) {
  populateLookupPatterns(patterns);
  populateScalarBitsPatterns(patterns);
  patterns.add(dropUnitFactor);
  patterns.add(lowerScale);
  patterns.add(lowerExponent);
  patterns.add(lowerInverseRoot);
  patterns.add(lowerSignificand);
  patterns.add(lowerToInteger);
}
