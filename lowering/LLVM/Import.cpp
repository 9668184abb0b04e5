#include "lowering/LLVM/Import.h"

#include "lowering/LLVM/SignalingNaNs.h"
#include "lowering/Transforms/Passes.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Target/LLVMIR/Dialect/Builtin/BuiltinToLLVMIRTranslation.h"
#include "mlir/Target/LLVMIR/Dialect/LLVMIR/LLVMToLLVMIRTranslation.h"
#include "mlir/Target/LLVMIR/Export.h"
#include "mlir/Transforms/Passes.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Transforms/Utils/Cloning.h"

using namespace mlir;
using namespace fmathc;

Import::Import(MLIRContext &context)
    : module(ModuleOp::create(UnknownLoc::get(&context))) {
  context.loadDialect<FMathDialect, func::FuncDialect, math::MathDialect>();
}

size_t Import::outline(ArrayRef<Operation *> ops, TargetAttr target) {
  auto builder =
      ImplicitLocOpBuilder::atBlockEnd(module->getLoc(), module->getBody());
  SmallVector<Attribute> signature{target};
  SmallVector<Type> resultTypes;
  for (Operation *op : ops) {
    signature.append({op->getName().getIdentifier(), op->getAttrDictionary()});
    llvm::append_range(resultTypes, op->getResultTypes());
  }
  FunctionType type =
      builder.getFunctionType(ops[0]->getOperandTypes(), resultTypes);
  signature.push_back(TypeAttr::get(type));
  auto [known, isNew] = indexOfSignature.try_emplace(
      builder.getArrayAttr(signature), names.size());
  if (!isNew)
    return known->second;

  auto approximation = dyn_cast<ApproxOp>(ops[0]);
  StringRef name = approximation ? approximation.getFunction()
                                 : ops[0]->getName().stripDialect();
  names.push_back(llvm::formatv("fmath.{0}.{1}", name, names.size()));
  auto function = func::FuncOp::create(builder, names.back(), type);
  target.attachTo(function);
  builder.setInsertionPointToStart(function.addEntryBlock());
  SmallVector<Value> results;
  for (Operation *op : ops) {
    Operation *copy = builder.clone(*op);
    copy->setOperands(function.getArguments());
    copy->setLoc(builder.getLoc());
    llvm::append_range(results, copy->getResults());
  }
  func::ReturnOp::create(builder, results);
  return known->second;
}

/// Two regions are equal to CSE only if they read the same constants.
static void hoistConstants(ModuleOp module) {
  module.walk([](arith::ConstantOp constant) {
    Block &entry = constant->getParentWithTrait<OpTrait::IsIsolatedFromAbove>()
                       ->getRegion(0)
                       .front();
    constant->moveBefore(&entry, entry.begin());
  });
}

static std::unique_ptr<llvm::Module> translate(ModuleOp module,
                                               llvm::LLVMContext &context) {
  registerBuiltinDialectTranslation(*module.getContext());
  registerLLVMDialectTranslation(*module.getContext());
  PassManager expansion(module.getContext());
  expansion.addPass(createExpandKernelsPass());
  bool isExpanded = succeeded(expansion.run(module));
  hoistConstants(module);
  PassManager passes(module.getContext());
  passes.addPass(createCSEPass());
  passes.addPass(createConvertToLLVMPass());
  std::unique_ptr<llvm::Module> translated;
  if (isExpanded && succeeded(passes.run(module)))
    translated = translateModuleToLLVMIR(module, context);
  if (!translated)
    llvm::reportFatalInternalError("fmathc could not lower its own code");
  return translated;
}

SmallVector<llvm::Function *> Import::into(llvm::Module &destination,
                                           llvm::AttributeSet attributes) {
  if (names.empty())
    return {};
  std::unique_ptr<llvm::Module> source =
      translate(*module, destination.getContext());
  auto outlined = llvm::map_to_vector(
      names, [&](StringRef name) { return source->getFunction(name); });

  for (llvm::GlobalVariable &table :
       llvm::make_early_inc_range(source->globals())) {
    table.removeFromParent();
    destination.insertGlobalVariable(&table);
  }
  for (llvm::Function &function : llvm::make_early_inc_range(*source)) {
    if (function.isDeclaration()) {
      function.replaceAllUsesWith(
          destination
              .getOrInsertFunction(function.getName(),
                                   function.getFunctionType(),
                                   function.getAttributes())
              .getCallee());
      continue;
    }
    function.removeFromParent();
    function.setLinkage(llvm::GlobalValue::InternalLinkage);
    function.addFnAttrs(llvm::AttrBuilder(function.getContext(), attributes));
    function.setDoesNotThrow();
    destination.getFunctionList().push_back(&function);
    keepComparisonsApart(function);
  }
  return outlined;
}

void fmathc::inlineCalls(ArrayRef<llvm::CallInst *> calls) {
  // Inlining splits a block by moving its tail, so going backwards is linear.
  for (llvm::CallInst *call : llvm::reverse(calls)) {
    llvm::DebugLoc place = call->getDebugLoc();
    llvm::BasicBlock *block = call->getParent();
    llvm::Instruction *before = call->getPrevNode();
    llvm::InlineFunctionInfo info;
    llvm::InlineFunction(*call, info);
    // A debugger stops only at a line's key instruction, and inlining takes
    // that rank from the call's place.
    if (place && place->getAtomGroup())
      for (llvm::Instruction &inlined : llvm::make_range(
               before ? std::next(before->getIterator()) : block->begin(),
               block->end())) {
        if (inlined.getDebugLoc().get() == place->getWithoutAtom())
          inlined.setDebugLoc(place);
        else if (inlined.getDebugLoc())
          break;
      }
  }
}

void fmathc::eraseUnused(ArrayRef<llvm::Function *> functions) {
  for (llvm::Function *function : functions)
    if (function->use_empty())
      function->eraseFromParent();
}
