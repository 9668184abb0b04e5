// A scalar float lives in a vector register. On x86, integer work on its bits
// would move it to a general register and back, which takes longer than the
// work, and a select would become a branch that the data decides.

#include "lowering/Transforms/Passes.h"
#include "lowering/Transforms/X86.h"

#include "mlir/IR/Matchers.h"

using namespace mlir;
using namespace fmathc;

/// Whether `value` comes from floats and constants of this many bits, by
/// operations that the vector unit has.
static bool staysInVectorUnit(Value value, unsigned bits) {
  Operation *op = value.getDefiningOp();
  using namespace arith;
  if (!value.getType().isInteger(1) &&
      value.getType().getIntOrFloatBitWidth() != bits)
    return false;
  if (isa<FloatType>(value.getType()) || isa_and_present<ConstantOp>(op))
    return true;
  if (!op)
    return false;
  bool shiftsByConstant =
      (isa<ShLIOp, ShRUIOp>(op) || (isa<ShRSIOp>(op) && bits == 32)) &&
      op->getOperand(1).getDefiningOp<ConstantOp>();
  bool isExtremum = isa<MinSIOp, MaxSIOp, MinUIOp, MaxUIOp>(op) && bits == 32;
  return (shiftsByConstant || isExtremum ||
          isa<BitcastOp, AddIOp, SubIOp, AndIOp, OrIOp, XOrIOp, CmpIOp, CmpFOp,
              arith::SelectOp>(op)) &&
         llvm::all_of(op->getOperands(), [&](Value operand) {
           return staysInVectorUnit(operand, bits);
         });
}

/// A vector whose first lane is `value`.
static Value inFirstLane(ImplicitLocOpBuilder &builder, Value value,
                         unsigned bits) {
  Operation *op = value.getDefiningOp();
  auto type = VectorType::get(128 / bits, value.getType());
  if (auto constant = dyn_cast_if_present<arith::ConstantOp>(op))
    return arith::ConstantOp::create(
        builder, DenseElementsAttr::get(type, constant.getValue()));
  if (isa<FloatType>(value.getType()))
    return vector::InsertOp::create(builder, value,
                                    LLVM::PoisonOp::create(builder, type), 0);
  auto operands = llvm::map_to_vector(op->getOperands(), [&](Value operand) {
    return inFirstLane(builder, operand, bits);
  });
  Operation *wide = builder.clone(*op);
  wide->setOperands(operands);
  wide->getResult(0).setType(type);
  return wide->getResult(0);
}

static bool suits(Operation *op) {
  Type type = op->getResult(0).getType();
  return isa<FloatType>(type) && TargetAttr::of(op).has(Features::avx) &&
         llvm::all_of(op->getOperands(), [&](Value operand) {
           return staysInVectorUnit(operand, type.getIntOrFloatBitWidth());
         });
}

template <typename ToFloat>
static LogicalResult convertInVectorUnit(ToFloat op,
                                         PatternRewriter &rewriter) {
  if (!suits(op) ||
      (std::same_as<ToFloat, arith::SIToFPOp> && !op.getType().isF32()))
    return failure();
  ImplicitLocOpBuilder builder(op.getLoc(), rewriter);
  unsigned bits = op.getType().getIntOrFloatBitWidth();
  Value floats =
      ToFloat::create(builder, VectorType::get(128 / bits, op.getType()),
                      inFirstLane(builder, op.getIn(), bits));
  rewriter.replaceOpWithNewOp<vector::ExtractOp>(op, floats, 0);
  return success();
}

static bool isMinOrMax(arith::SelectOp op) {
  auto comparison = op.getCondition().getDefiningOp<arith::CmpFOp>();
  return comparison && comparison.getPredicate() == arith::CmpFPredicate::OLT &&
         llvm::all_of(op->getOperands().drop_front(), [&](Value arm) {
           return llvm::is_contained(comparison->getOperands(), arm);
         });
}

/// LLVM would take a plain select of vectors apart again.
static LogicalResult blend(arith::SelectOp op, PatternRewriter &rewriter) {
  if (!suits(op) || isMinOrMax(op))
    return failure();
  ImplicitLocOpBuilder builder(op.getLoc(), rewriter);
  unsigned bits = op.getType().getIntOrFloatBitWidth();
  Value ifSet = inFirstLane(builder, op.getTrueValue(), bits);
  Value ifClear = inFirstLane(builder, op.getFalseValue(), bits);
  Type floats = ifSet.getType();
  Type integers = withElementType(floats, builder.getIntegerType(bits));
  Value mask = arith::ExtSIOp::create(
      builder, integers, inFirstLane(builder, op.getCondition(), bits));
  Value chosen;
  if (matchPattern(op.getFalseValue(), m_PosZeroFloat()))
    chosen = vector::ExtractOp::create(
        builder,
        arith::BitcastOp::create(
            builder, floats,
            arith::AndIOp::create(
                builder, mask,
                arith::BitcastOp::create(builder, integers, ifSet))),
        0);
  else
    chosen = callX86(
        builder, bits == 32 ? "sse41.blendvps" : "sse41.blendvpd", op.getType(),
        {ifClear, ifSet, arith::BitcastOp::create(builder, floats, mask)});
  rewriter.replaceOp(op, chosen);
  return success();
}

void fmathc::populateScalarBitsPatterns(RewritePatternSet &patterns) {
  patterns.add(convertInVectorUnit<arith::BitcastOp>);
  patterns.add(convertInVectorUnit<arith::SIToFPOp>);
  patterns.add(blend);
}
