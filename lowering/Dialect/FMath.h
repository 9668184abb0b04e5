// The fmath dialect. FMath.td describes its operations.

#ifndef FMATHC_LOWERING_DIALECT_FMATH_H
#define FMATHC_LOWERING_DIALECT_FMATH_H

#include "lowering/Dialect/Features.h"

#include "mlir/Bytecode/BytecodeOpInterface.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/IR/Dialect.h"
#include "mlir/IR/OpDefinition.h"
#include "mlir/Interfaces/ControlFlowInterfaces.h"

namespace fmathc {
/// `element` if `shape` is a scalar type, else a vector of as many of them.
mlir::Type withElementType(mlir::Type shape, mlir::Type element);

/// The number of lanes of a vector type; 1 for a scalar type.
int64_t laneCount(mlir::Type type);
} // namespace fmathc

#include "lowering/Dialect/FMathDialect.h.inc"

#define GET_ATTRDEF_CLASSES
#include "lowering/Dialect/FMathAttributes.h.inc"
#define GET_TYPEDEF_CLASSES
#include "lowering/Dialect/FMathTypes.h.inc"
#define GET_OP_CLASSES
#include "lowering/Dialect/FMathOps.h.inc"

namespace fmathc {
struct MathFunction;

/// The row of MathFunctions.def that `op` stands for, if any.
const MathFunction *mathFunctionOf(mlir::Operation *op);
mlir::Operation *createMathOp(mlir::OpBuilder &builder, mlir::Location location,
                              const MathFunction &function,
                              mlir::ValueRange inputs);

/// The error in ULP that `op` is permitted, if it has a permission.
std::optional<double> getPermittedUlp(mlir::Operation *op);
void setPermittedUlp(mlir::Operation *op, std::optional<double> ulp);

bool maySetErrno(mlir::Operation *op);
void setMaySetErrno(mlir::Operation *op, bool may);

bool hasNonNegativeOperands(mlir::Operation *op);
void markNonNegativeOperands(mlir::Operation *op);

/// The flags of `op`; none if it cannot carry any.
mlir::arith::FastMathFlags getFastMathFlags(mlir::Operation *op);
} // namespace fmathc

#endif // FMATHC_LOWERING_DIALECT_FMATH_H
