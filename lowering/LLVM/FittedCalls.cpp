#include "lowering/LLVM/FittedCalls.h"

#include "lowering/LLVM/EmitExpression.h"
#include "lowering/LLVM/InlineKernels.h"
#include "lowering/LLVM/Marker.h"
#include "lowering/LLVM/SignalingNaNs.h"
#include "lowering/LLVM/Target.h"

#include "llvm/IR/InstIterator.h"
#include "llvm/IR/MDBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;
using namespace fmathc;

CallInst *FittedCalls::create(const fitting::Problem &problem,
                              const fitting::Fit &fit, Value &variable,
                              Instruction &place) {
  size_t entry =
      find_if(entries,
              [&](const Entry &old) { return old.problem == problem; }) -
      entries.begin();
  if (entry == entries.size())
    entries.push_back({problem, fit});
  IRBuilder<> builder(&place);
  return builder.CreateCall(
      &declareFitMarker(*place.getModule(), entry, place.getType()),
      builder.CreateFPCast(&variable, place.getType()));
}

/// The expression as it was written, as a function beside `caller`.
static Function &defineOriginal(const fitting::Expression &exact, Type *type,
                                Function &caller, TargetAttr target) {
  Function &original = *Function::Create(FunctionType::get(type, type, false),
                                         GlobalValue::InternalLinkage,
                                         "fmath.unfitted", caller.getParent());
  original.addFnAttrs(
      AttrBuilder(caller.getContext(), codeGenerationAttributes(caller)));
  original.addFnAttr(Attribute::NoInline);
  original.setDoesNotThrow();
  IRBuilder<> builder(BasicBlock::Create(caller.getContext(), "", &original));
  builder.CreateRet(emitExpression(builder, exact, original.getArg(0), target,
                                   /*ignoresNaN=*/false)
                        .front());
  return original;
}

/// Replaces the lanes of `results` that the fit does not cover, on a cold path
/// before `calls`.
static void mendUncovered(ArrayRef<CallInst *> calls, ArrayRef<Value *> inputs,
                          fitting::Interval range, Function &original,
                          TargetAttr target, MutableArrayRef<Value *> results) {
  CallInst &first = *calls.front();
  IRBuilder<> builder(&first);
  SmallVector<Value *> uncovered;
  for (auto [call, input] : zip_equal(calls, inputs)) {
    uncovered.push_back(emitIsOutside(builder, input, range, target));
    if (call->arg_size() > 1)
      uncovered.back() = builder.CreateAnd(
          uncovered.back(), builder.CreateFreeze(call->getArgOperand(1)));
  }
  Value *any = builder.CreateOr(uncovered);
  if (any->getType()->isVectorTy())
    any = builder.CreateOrReduce(any);
  BasicBlock *hot = first.getParent();
  Instruction *cold = SplitBlockAndInsertIfThen(
      any, first.getIterator(), /*Unreachable=*/false,
      MDBuilder(first.getContext()).createUnlikelyBranchWeights());
  for (auto [input, mask, result] : zip_equal(inputs, uncovered, results)) {
    builder.SetInsertPoint(cold);
    Value *mended = builder.CreateSelect(
        mask, builder.CreateCall(&original, input), result);
    builder.SetInsertPoint(&first);
    PHINode *either = builder.CreatePHI(result->getType(), 2);
    either->addIncoming(result, hot);
    either->addIncoming(mended, cold->getParent());
    result = either;
  }
}

void FittedCalls::expand(ArrayRef<CallInst *> all, TargetAttr target) const {
  Function &function = *all.front()->getFunction();
  dropFunctionWideFastMath(function);
  DenseMap<std::pair<const Entry *, Type *>, Function *> originals;
  for (ArrayRef<CallInst *> rest = all; !rest.empty();) {
    auto calls = interleavedCalls(*rest.front(), target);
    rest = rest.drop_front(calls.size());
    const Entry &entry = entries[*fitNumberOf(*calls[0]->getCalledFunction())];
    IRBuilder<> builder(calls[0]);
    // Both a branch and a table's index must be no poison.
    auto inputs = map_to_vector(calls, [&](CallInst *call) {
      return builder.CreateFreeze(call->getArgOperand(0));
    });
    SmallVector<Value *> results = emitExpression(
        builder, entry.fit.code, inputs, target, /*ignoresNaN=*/true);
    if (!entry.fit.covers(entry.problem)) {
      Type *type = calls[0]->getType();
      Function *&original = originals[{&entry, type}];
      if (!original)
        original = &defineOriginal(entry.problem.exact, type, function, target);
      mendUncovered(calls, inputs, entry.fit.range, *original, target, results);
    }
    for (auto [call, result] : zip_equal(calls, results)) {
      call->replaceAllUsesWith(result);
      call->eraseFromParent();
    }
  }
  keepComparisonsApart(function);
}

void FittedCalls::expand(Module &module, FunctionAnalysisManager &analyses,
                         mlir::MLIRContext &context) const {
  if (entries.empty())
    return;
  for (Function *caller : callersOfMarkers(module)) {
    SmallVector<CallInst *> calls;
    for (Instruction &each : instructions(*caller))
      if (callsAnyMarker(each) && !Marker::calledBy(each))
        calls.push_back(cast<CallInst>(&each));
    if (calls.empty())
      continue;
    expand(calls, describeTarget(*caller, analyses, context));
    analyses.invalidate(*caller, PreservedAnalyses::none());
  }
}
