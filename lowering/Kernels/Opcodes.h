// The MLIR operation for each opcode of the kernel language.

#ifndef FMATHC_LOWERING_KERNELS_OPCODES_H
#define FMATHC_LOWERING_KERNELS_OPCODES_H

#include "lowering/Kernels/Emitter.h"

namespace fmathc {

mlir::Type scalarTypeOf(Element element, mlir::MLIRContext *context);

/// `from` is the element of the first operand, and `to` that of the result.
mlir::Value createOperation(mlir::ImplicitLocOpBuilder &builder, Opcode opcode,
                            Element from, Element to,
                            llvm::ArrayRef<mlir::Value> operands);

} // namespace fmathc

#endif // FMATHC_LOWERING_KERNELS_OPCODES_H
