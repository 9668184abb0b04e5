#include "lowering/LLVM/PrepareMarkers.h"

#include "lowering/LLVM/FlushingSimd.h"
#include "lowering/LLVM/Marker.h"
#include "lowering/LLVM/Target.h"

#include "llvm/ADT/StringSwitch.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;
using namespace fmathc;

/// LLVM's own operation for an exact function, where that is no call to libm.
/// LLVM can simplify around it, which it cannot around a marker.
static Intrinsic::ID nativeOperation(const CallInst &call, StringRef name,
                                     Features features) {
  namespace I = Intrinsic;
  auto has = [&](Features each) { return bitEnumContainsAll(features, each); };
  if (name == "sqrt")
    return has(Features::sqrt) ? I::sqrt : I::not_intrinsic;
  // These differ by target, in the sign of a zero and in a long out of range.
  const Triple &triple = call.getModule()->getTargetTriple();
  if ((triple.isX86_64() || triple.isAArch64()) && has(Features::sqrt) &&
      !has(Features::reproducible)) {
    if (name == "fmin" || name == "fmax")
      return name == "fmin" ? I::minnum : I::maxnum;
    if (name == "rint" && call.getType()->isIntegerTy())
      return I::lrint;
  }
  if (!has(Features::rounding))
    return I::not_intrinsic;
  return StringSwitch<I::ID>(name)
      .Case("floor", I::floor)
      .Case("ceil", I::ceil)
      .Case("trunc", I::trunc)
      .Case("round", I::round)
      .Case("rint", I::rint)
      .Default(I::not_intrinsic);
}

static void prepareCall(CallInst &call, const Marker &marker,
                        Features features) {
  IRBuilder<> builder(&call);
  builder.setIsFPConstrained(
      call.getFunction()->hasFnAttribute(Attribute::StrictFP));
  if (isa<FPMathOperator>(call))
    builder.setFastMathFlags(call.getFastMathFlags());
  Type *real = call.getArgOperand(0)->getType();
  auto arguments = map_to_vector(call.args(), [&](Value *argument) {
    return argument->getType() == real ? argument
                                       : builder.CreateSIToFP(argument, real);
  });
  Intrinsic::ID id =
      builder.getIsFPConstrained()
          ? Intrinsic::not_intrinsic
          : nativeOperation(call, marker.function.math->name, features);
  Value *result =
      id ? builder.CreateIntrinsic(
               id == Intrinsic::lrint ? call.getType() : real, id, arguments)
         : builder.CreateCall(&marker.declare(*call.getModule(), real),
                              arguments);
  // C gives some integer for a result out of range, where LLVM gives poison.
  if (result->getType() != call.getType())
    result =
        builder.CreateIntrinsic(call.getType(), Intrinsic::fptosi_sat, result);
  call.replaceAllUsesWith(result);
  call.eraseFromParent();
}

/// The calls, lane by lane, that an elementwise builtin was written as.
static SmallVector<CallInst *> callsByLane(InsertElementInst &last) {
  using namespace PatternMatch;
  auto *type = dyn_cast<FixedVectorType>(last.getType());
  SmallVector<CallInst *> calls;
  Value *vector = &last;
  for (unsigned lane : reverse(seq(type ? type->getNumElements() : 0))) {
    Value *scalar = nullptr;
    if (!match(vector, m_InsertElt(m_Value(vector), m_OneUse(m_Value(scalar)),
                                   m_SpecificInt(lane))))
      return {};
    auto *call = dyn_cast<CallInst>(scalar);
    calls.push_back(call);
    if (!call || call->getCalledOperand() != calls[0]->getCalledOperand())
      return {};
    for (auto [argument, model] : zip(call->args(), calls[0]->args())) {
      auto *taken = dyn_cast<ExtractElementInst>(model);
      if (!taken || taken->getVectorOperandType() != type ||
          !match(argument.get(),
                 m_ExtractElt(m_Specific(taken->getVectorOperand()),
                              m_SpecificInt(lane))))
        return {};
    }
  }
  return calls;
}

/// Joins them into one call on the vectors.
static void joinLanes(Function &function, const FlushingSimd &simd) {
  SmallVector<WeakTrackingVH> dead;
  for (Instruction &each : instructions(function)) {
    auto *last = dyn_cast<InsertElementInst>(&each);
    if (!last || !Marker::calledBy(*last->getOperand(1)) ||
        simd.forbids(cast<Instruction>(*last->getOperand(1))))
      continue;
    SmallVector<CallInst *> calls = callsByLane(*last);
    if (calls.size() < 2)
      continue;
    CallInst *whole = IRBuilder<>(last).CreateCall(
        &Marker::calledBy(*calls[0])->declare(*function.getParent(),
                                              last->getType()),
        map_to_vector(calls[0]->args(), [](Value *lane) {
          return cast<ExtractElementInst>(lane)->getVectorOperand();
        }));
    whole->copyFastMathFlags(calls[0]);
    last->replaceAllUsesWith(whole);
    dead.emplace_back(last);
  }
  RecursivelyDeleteTriviallyDeadInstructionsPermissive(dead);
}

static void returnToOwnFunctions(ArrayRef<Function *> markers) {
  for (Function *marker : markers) {
    GlobalValue *own = marker->getParent()->getNamedValue(
        marker->getName().rsplit('.').second);
    if (own && !own->isDeclaration() &&
        own->getValueType() == marker->getValueType())
      marker->replaceAllUsesWith(own);
  }
}

bool fmathc::prepareMarkers(Module &module, const FlushingSimd &simd,
                            FunctionAnalysisManager &analyses) {
  // Those of IR that was prepared before are pure.
  auto declared = to_vector(
      make_filter_range(make_pointer_range(module), [](Function *function) {
        return Marker::of(*function) && !function->doesNotAccessMemory();
      }));
  returnToOwnFunctions(declared);
  for (Function *caller : callersOfMarkers(module)) {
    Features features = featuresOf(*caller, analyses);
    for (Instruction &each : make_early_inc_range(instructions(*caller)))
      if (std::optional<Marker> marker = Marker::calledBy(each);
          marker &&
          !cast<CallInst>(each).getCalledFunction()->doesNotAccessMemory())
        prepareCall(cast<CallInst>(each), *marker, features);
    joinLanes(*caller, simd);
  }
  for (Function *marker : declared)
    marker->eraseFromParent();
  return !declared.empty();
}
