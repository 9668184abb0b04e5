// The hardware features of Features.td, for code that needs no more of MLIR.

#ifndef FMATHC_LOWERING_DIALECT_FEATURES_H
#define FMATHC_LOWERING_DIALECT_FEATURES_H

#include "mlir/IR/BuiltinAttributes.h"

#include "lowering/Dialect/FMathEnums.h.inc"

#endif // FMATHC_LOWERING_DIALECT_FEATURES_H
