// Cuts and joins vectors.

#ifndef FMATHC_LOWERING_DIALECT_VECTORS_H
#define FMATHC_LOWERING_DIALECT_VECTORS_H

#include "mlir/IR/Builders.h"

namespace fmathc {

/// `count` lanes from `first` on. Past its end, a vector repeats its last lane;
/// so does a scalar.
mlir::Value sliceLanes(mlir::ImplicitLocOpBuilder &builder, mlir::Value value,
                       int64_t first, int64_t count);

/// The parts have one type.
mlir::Value concatenateLanes(mlir::ImplicitLocOpBuilder &builder,
                             llvm::ArrayRef<mlir::Value> parts);

} // namespace fmathc

#endif // FMATHC_LOWERING_DIALECT_VECTORS_H
