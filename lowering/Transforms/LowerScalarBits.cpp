// A scalar float lives in a vector register. Integer work on its bits would
// move it to a general register and back, which takes longer than the work.

#include "lowering/Transforms/Passes.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

using namespace mlir;
using namespace fmathc;

static VectorType registerOf(Type scalar) {
  return VectorType::get(128 / scalar.getIntOrFloatBitWidth(), scalar);
}

/// Whether `bits` comes from floats and constants by operations that every
/// vector unit has.
static bool staysInVectorUnit(Value bits) {
  Operation *op = bits.getDefiningOp();
  using namespace arith;
  if (!op || isa<ConstantOp, BitcastOp>(op))
    return op != nullptr;
  bool shiftsByConstant =
      (isa<ShLIOp, ShRUIOp>(op) ||
       (isa<ShRSIOp>(op) && bits.getType().isInteger(32))) &&
      op->getOperand(1).getDefiningOp<ConstantOp>();
  return (shiftsByConstant || isa<AddIOp, SubIOp, AndIOp, OrIOp, XOrIOp>(op)) &&
         llvm::all_of(op->getOperands(), staysInVectorUnit);
}

/// A vector whose first lane is `bits`.
static Value inFirstLane(ImplicitLocOpBuilder &builder, Value bits) {
  Operation *op = bits.getDefiningOp();
  VectorType type = registerOf(bits.getType());
  if (auto constant = dyn_cast<arith::ConstantOp>(op))
    return arith::ConstantOp::create(
        builder, DenseElementsAttr::get(type, constant.getValue()));
  if (auto cast = dyn_cast<arith::BitcastOp>(op))
    return arith::BitcastOp::create(
        builder, type,
        vector::InsertOp::create(
            builder, cast.getIn(),
            LLVM::PoisonOp::create(builder, registerOf(cast.getIn().getType())),
            0));
  auto operands = llvm::map_to_vector(op->getOperands(), [&](Value operand) {
    return inFirstLane(builder, operand);
  });
  return builder
      .OpBuilder::create(builder.getLoc(), op->getName().getIdentifier(),
                         operands, type)
      ->getResult(0);
}

template <typename ToFloat>
static LogicalResult keepInVectorUnit(ToFloat op, PatternRewriter &rewriter) {
  bool fits = std::same_as<ToFloat, arith::BitcastOp> ||
              (op.getType().isF32() && op.getIn().getType().isInteger(32));
  if (!isa<FloatType>(op.getType()) || !fits ||
      !TargetAttr::of(op).has(Features::avx) || !staysInVectorUnit(op.getIn()))
    return failure();
  ImplicitLocOpBuilder builder(op.getLoc(), rewriter);
  Value floats = ToFloat::create(builder, registerOf(op.getType()),
                                 inFirstLane(builder, op.getIn()));
  rewriter.replaceOpWithNewOp<vector::ExtractOp>(op, floats, 0);
  return success();
}

void fmathc::populateScalarBitsPatterns(RewritePatternSet &patterns) {
  patterns.add(keepInVectorUnit<arith::BitcastOp>);
  patterns.add(keepInVectorUnit<arith::SIToFPOp>);
}
