// Runs fmathc's passes on MLIR text.

#include "lowering/Transforms/Passes.h"

#include "mlir/Dialect/ControlFlow/IR/ControlFlow.h"
#include "mlir/Dialect/Func/Extensions/InlinerExtension.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/Tools/mlir-opt/MlirOptMain.h"
#include "mlir/Transforms/Passes.h"

using namespace mlir;

int main(int argc, char **argv) {
  DialectRegistry dialects;
  dialects.insert<fmathc::FMathDialect, arith::ArithDialect,
                  cf::ControlFlowDialect, func::FuncDialect, LLVM::LLVMDialect,
                  math::MathDialect, vector::VectorDialect>();
  func::registerInlinerExtension(dialects);
  fmathc::registerFMathPasses();
  registerTransformsPasses();
  return asMainReturnCode(
      MlirOptMain(argc, argv, "fmathc's MLIR passes\n", dialects));
}
