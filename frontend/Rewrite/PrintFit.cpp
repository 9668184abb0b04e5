#include "frontend/Rewrite/PrintFit.h"

#include "frontend/Raise.h"
#include "lowering/C/Prelude.h"
#include "lowering/LLVM/EmitExpression.h"
#include "lowering/LLVM/Marker.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace fmathc;

/// The C function that `op` calls; empty if it is no call.
static std::string nameCallee(Prelude &prelude, mlir::Operation *op) {
  const auto *call = dyn_cast_if_present<CallInst>(instructionAt(op->getLoc()));
  if (!call || call->getIntrinsicID())
    return "";
  std::optional<Marker> marker = Marker::calledBy(*call);
  if (!marker)
    return prelude.addLibm(
        *LibmFunction::named(call->getCalledFunction()->getName()));
  std::optional<Prelude::Function> kernel =
      prelude.addKernel(marker->function, marker->ulp, {});
  return kernel ? kernel->name : prelude.addLibm(marker->function);
}

std::string fmathc::printFit(const fitting::Problem &problem,
                             const fitting::Fit &fused,
                             const fitting::Fit *plain, StringRef description,
                             Prelude &prelude, mlir::MLIRContext &context) {
  LLVMContext llvmContext;
  Module module("fit", llvmContext);
  // Without a library, each call to libm stays as it is spelled.
  TargetLibraryInfoImpl none(module.getTargetTriple());
  none.disableAllFunctions();
  TargetLibraryInfo library(none);
  mlir::OwningOpRef<mlir::ModuleOp> raised =
      mlir::ModuleOp::create(mlir::UnknownLoc::get(&context));
  TargetAttr target = Prelude::targetWith(Features::none, context);
  IRBuilder<> builder(llvmContext);
  Type *type =
      problem.exact.isFloat() ? builder.getFloatTy() : builder.getDoubleTy();

  // A null fit stands for the original.
  auto define = [&](const fitting::Fit *fit) {
    Function *function =
        Function::Create(FunctionType::get(type, type, false),
                         GlobalValue::ExternalLinkage, "fit", module);
    builder.SetInsertPoint(BasicBlock::Create(llvmContext, "", function));
    Value *x = function->getArg(0);
    Value *result =
        emitExpression(builder, fit ? fit->code : problem.exact, x, target,
                       /*ignoresNaN=*/fit != nullptr)
            .front();
    if (fit && !fit->covers(problem))
      result =
          builder.CreateSelect(emitIsOutside(builder, x, fit->range, target),
                               Constant::getAllOnesValue(type), result);
    builder.CreateRet(result);
    raise(*function, target, library, *raised);
    return &raised->getBody()->back();
  };
  return prelude.addFit(
      description, {define(&fused), define(plain)},
      fused.covers(problem) ? nullptr : define(nullptr),
      [&](mlir::Operation *op) { return nameCallee(prelude, op); });
}
