#include "frontend/Rewrite/Probes.h"

#include "frontend/MarkerCalls.h"
#include "frontend/Raise.h"
#include "lowering/Analysis/RangeAnalysis.h"
#include "lowering/LLVM/FitMark.h"
#include "lowering/LLVM/FlushingSimd.h"
#include "lowering/LLVM/PrepareMarkers.h"
#include "lowering/LLVM/Target.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/Expr.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Operator.h"
#include "llvm/Passes/PassBuilder.h"

using namespace clang;
using namespace fmathc;

static constexpr llvm::StringLiteral probePrefix = "probe.";

Probe Probes::create() {
  all.emplace_back();
  return all.size() - 1;
}

Probe Probes::createCompanion() {
  Probe probe = create();
  all[probe].isCompanion = true;
  return probe;
}

Probe Probes::createWith(ArrayRef<Probe> companions) {
  Probe probe = create();
  all[probe].companions.assign(companions);
  all[probe].isSighted = true;
  return probe;
}

Expr *Probes::watch(Probe probe, Expr *value) {
  QualType type = value->getType().getCanonicalType().getUnqualifiedType();
  std::string name =
      (probePrefix + Twine(probe) + "." + Twine(watched++)).str();
  FunctionDecl *decl = declareMarker(context, name, type, type);
  decl->addAttr(ArtificialAttr::CreateImplicit(context));
  // Clang drops an assumption that has side effects.
  decl->addAttr(ConstAttr::CreateImplicit(context));
  SourceLocation where = value->getExprLoc();
  return CallExpr::Create(context, calleeOf(*decl, where), value, type,
                          VK_PRValue, where, {});
}

Expr *Probes::watchBefore(Probe probe, Expr *lvalue, Expr *next) {
  Expr *held = ImplicitCastExpr::Create(
      context, lvalue->getType().getUnqualifiedType(), CK_LValueToRValue,
      lvalue, nullptr, VK_PRValue, {});
  return BinaryOperator::Create(context, watch(probe, held), next, BO_Comma,
                                next->getType(), VK_PRValue, OK_Ordinary, {},
                                {});
}

static std::optional<Probe> probeOf(const llvm::Instruction *instruction) {
  const auto *call = dyn_cast_if_present<llvm::CallInst>(instruction);
  if (!call || !call->getCalledFunction())
    return std::nullopt;
  StringRef name = call->getCalledFunction()->getName();
  Probe probe = 0;
  if (!name.consume_front(probePrefix) || name.consumeInteger(10, probe))
    return std::nullopt;
  return probe;
}

static SmallVector<llvm::CallInst *> probesIn(llvm::Function &function) {
  SmallVector<llvm::CallInst *> calls;
  for (llvm::Instruction &instruction : instructions(function))
    if (probeOf(&instruction))
      calls.push_back(cast<llvm::CallInst>(&instruction));
  return calls;
}

/// A call that keeps the place of `call`, and only looks at `values`.
static void addLookout(llvm::CallInst &call, ArrayRef<llvm::Value *> values) {
  llvm::IRBuilder<> builder(&call);
  auto *type = llvm::FunctionType::get(
      builder.getVoidTy(),
      llvm::map_to_vector(values, std::mem_fn(&llvm::Value::getType)), false);
  auto *lookout = llvm::Function::Create(
      type, llvm::GlobalValue::ExternalLinkage,
      call.getCalledFunction()->getName() + ".lookout", call.getModule());
  lookout->setOnlyAccessesInaccessibleMemory();
  lookout->setDoesNotThrow();
  lookout->setWillReturn();
  lookout->addFnAttr(llvm::Attribute::NoMerge);
  lookout->addFnAttr(llvm::Attribute::NoCallback);
  lookout->addFnAttr("call-inline-cost", "0");
  builder.CreateCall(lookout, values);
}

void Probes::prepare(llvm::Function &function) const {
  // The other compiler computes the formulas as they are written.
  for (llvm::Instruction &instruction : instructions(function))
    if (isa<llvm::FPMathOperator>(instruction))
      instruction.copyFastMathFlags(llvm::FastMathFlags());

  SmallVector<llvm::CallInst *> calls = probesIn(function);
  if (calls.empty())
    return;
  llvm::DominatorTree dominators(function);
  // Null where Clang has emitted the expression twice, as OpenMP makes it do.
  llvm::DenseMap<Probe, llvm::CallInst *> callOf;
  for (llvm::CallInst *call : calls)
    if (auto [known, isNew] = callOf.try_emplace(*probeOf(call), call); !isNew)
      known->second = nullptr;
  for (llvm::CallInst *call : calls) {
    const Record &record = all[*probeOf(call)];
    SmallVector<llvm::Value *> values{call->getArgOperand(0)};
    for (Probe companion : record.companions) {
      llvm::CallInst *other = callOf.lookup(companion);
      values.push_back(other && dominators.dominates(other, call)
                           ? other->getArgOperand(0)
                           : llvm::PoisonValue::get(call->getType()));
    }
    if (!record.isCompanion)
      addLookout(*call, values);
  }
  for (llvm::CallInst *call : calls) {
    call->replaceAllUsesWith(call->getArgOperand(0));
    call->eraseFromParent();
  }
}

void Probes::collect(llvm::Function &function) {
  for (llvm::CallInst *call : probesIn(function)) {
    if (Record &record = all[*probeOf(call)]; record.isSighted)
      record.sightings.push_back(
          {&function, call->getArgOperand(0),
           llvm::map_to_vector<0>(drop_begin(call->args()), [](llvm::Use &use) {
             return llvm::WeakTrackingVH(use.get());
           })});
    call->eraseFromParent();
  }
}

void Probes::measure(llvm::Module &module, mlir::MLIRContext &mlirContext) {
  if (all.empty())
    return;
  llvm::LoopAnalysisManager loops;
  llvm::FunctionAnalysisManager functions;
  llvm::CGSCCAnalysisManager components;
  llvm::ModuleAnalysisManager modules;
  llvm::PassBuilder builder;
  builder.registerModuleAnalyses(modules);
  builder.registerCGSCCAnalyses(components);
  builder.registerFunctionAnalyses(functions);
  builder.registerLoopAnalyses(loops);
  builder.crossRegisterProxies(loops, functions, components, modules);

  for (llvm::Function &function : module)
    prepare(function);
  prepareFitMarks(module);
  prepareMarkers(module, FlushingSimd(/*keepsSubnormals=*/true), functions);
  functions.clear();
  builder
      .buildModuleSimplificationPipeline(llvm::OptimizationLevel::O2,
                                         llvm::ThinOrFullLTOPhase::None)
      .run(module, modules);

  for (llvm::Function &function : module) {
    if (probesIn(function).empty())
      continue;
    mlir::OwningOpRef<mlir::ModuleOp> raised =
        mlir::ModuleOp::create(mlir::UnknownLoc::get(&mlirContext));
    raise(function, describeTarget(function, functions, mlirContext),
          functions.getResult<llvm::TargetLibraryAnalysis>(function), *raised);
    RangeAnalysis analysis(&raised->getBody()->front());
    raised->walk([&](OpaqueOp op) {
      std::optional<Probe> probe = probeOf(instructionAt(op.getLoc()));
      if (!probe || op->getNumOperands() != 1)
        return;
      Range range = analysis.at(op->getOpOperand(0));
      std::optional<Range> &known = all[*probe].range;
      known = known ? known->unionWith(range) : range;
    });
    collect(function);
  }
}
