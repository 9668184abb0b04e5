// Prints a straightened kernel as C statements, in terms of Support.inc.

#ifndef FMATHC_LOWERING_C_PRINTBODY_H
#define FMATHC_LOWERING_C_PRINTBODY_H

#include "mlir/Dialect/Func/IR/FuncOps.h"

namespace fmathc {

/// What the printed functions call their arguments.
constexpr std::array<llvm::StringLiteral, 2> parameterNames = {"x", "y"};

/// `nameTable` gives the array that holds the bits of a table's entries.
/// `nameCallee`, if any, gives the function that an operation calls, or
/// nothing.
std::string
printBody(mlir::func::FuncOp code,
          llvm::function_ref<std::string(mlir::DenseElementsAttr)> nameTable,
          llvm::function_ref<std::string(mlir::Operation *)> nameCallee);

/// An unsigned constant of 32 or 64 bits.
std::string printBits(const llvm::APInt &bits);

} // namespace fmathc

#endif // FMATHC_LOWERING_C_PRINTBODY_H
