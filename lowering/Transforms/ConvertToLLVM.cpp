#include "lowering/Transforms/ApplyLocally.h"
#include "lowering/Transforms/Passes.h"

#include "mlir/Conversion/ArithCommon/AttrToLLVMConverter.h"
#include "mlir/Conversion/ArithToLLVM/ArithToLLVM.h"
#include "mlir/Conversion/ControlFlowToLLVM/ControlFlowToLLVM.h"
#include "mlir/Conversion/FuncToLLVM/ConvertFuncToLLVM.h"
#include "mlir/Conversion/LLVMCommon/ConversionTarget.h"
#include "mlir/Conversion/LLVMCommon/VectorPattern.h"
#include "mlir/Conversion/MathToLLVM/MathToLLVM.h"
#include "mlir/Conversion/VectorToLLVM/ConvertVectorToLLVM.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlow.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

namespace fmathc {
#define GEN_PASS_DEF_CONVERTTOLLVMPASS
#include "lowering/Transforms/Passes.h.inc"
} // namespace fmathc

using namespace mlir;
using namespace fmathc;

namespace {
template <typename From, typename To>
using LowerWithFlags =
    VectorConvertToLLVMPattern<From, To, arith::AttrConvertFastMathToLLVM>;

struct ConvertToLLVMPass
    : fmathc::impl::ConvertToLLVMPassBase<ConvertToLLVMPass> {
  void runOnOperation() override {
    MLIRContext *context = &getContext();
    lowerBranches(getOperation());
    RewritePatternSet primitives(context);
    populatePrimitivePatterns(primitives);
    applyLocally(getOperation(), std::move(primitives));

    LLVMTypeConverter converter(context);
    RewritePatternSet patterns(context);
    patterns.add<LowerWithFlags<SelectOp, LLVM::SelectOp>,
                 LowerWithFlags<MulAddOp, LLVM::FMulAddOp>>(converter);
    arith::populateArithToLLVMConversionPatterns(converter, patterns);
    cf::populateControlFlowToLLVMConversionPatterns(converter, patterns);
    populateFuncToLLVMConversionPatterns(converter, patterns);
    populateMathToLLVMConversionPatterns(converter, patterns);
    populateVectorToLLVMConversionPatterns(converter, patterns);
    LLVMConversionTarget target(*context);
    target.addLegalOp<ModuleOp>();
    if (failed(
            applyFullConversion(getOperation(), target, std::move(patterns))))
      signalPassFailure();
  }
};
} // namespace
