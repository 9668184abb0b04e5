#include "lowering/LLVM/InlineKernels.h"

#include "lowering/LLVM/Import.h"
#include "lowering/LLVM/KeepOrder.h"
#include "lowering/LLVM/Marker.h"
#include "lowering/LLVM/Target.h"
#include "lowering/LLVM/Vectorization.h"
#include "lowering/Transforms/KernelChoice.h"

#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/VectorUtils.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

#include <map>

using namespace llvm;
using namespace fmathc;

namespace {
using Calls = SmallVector<CallInst *, mostVectorsInFlight>;

/// Calls that one wide kernel computes together: for each of some functions,
/// those on the same arguments. What their kernels have in common is done once.
struct Bundle {
  SmallVector<Calls, 2> functions;
  size_t kernelIndex = 0;
  bool isInlined = false;

  const Calls &leading() const { return functions.front(); }
};

/// The bundles of all callers that the same compiled kernels can serve.
struct Batch {
  std::unique_ptr<Import> import;
  SmallVector<Bundle, 0> bundles;
};
} // namespace

static bool isStrict(const Function &function) {
  return function.hasFnAttribute(Attribute::StrictFP);
}

static unsigned lanesOf(const CallInst &call) {
  auto *vector = dyn_cast<FixedVectorType>(call.getType());
  return vector ? vector->getNumElements() : 1;
}

static unsigned arityOf(const CallInst &call) {
  return Marker::calledBy(call)->function.math->arity;
}

static size_t widthOf(const Bundle &bundle) {
  return bundle.leading().size() *
         bundle.leading().front()->getType()->getPrimitiveSizeInBits();
}

Calls fmathc::interleavedCalls(CallInst &first, TargetAttr target) {
  Calls calls{&first};
  unsigned mostLanes = mostVectorsInFlight * target.getRegisterBits() /
                       first.getType()->getScalarSizeInBits();
  while (lanesOf(first) > 1 &&
         (calls.size() + 1) * lanesOf(first) <= mostLanes) {
    auto *next = dyn_cast<CallInst>(calls.back()->getNextNode());
    if (!next || next->getCalledOperand() != first.getCalledOperand() ||
        any_of(next->args(),
               [&](Value *argument) { return is_contained(calls, argument); }))
      break;
    calls.push_back(next);
  }
  calls.truncate(bit_floor(calls.size()));
  return calls;
}

static SmallVector<Bundle, 0> findBundles(Function &caller, TargetAttr target) {
  SmallVector<Bundle, 0> bundles;
  for (BasicBlock &block : caller) {
    std::map<std::pair<size_t, SmallVector<Value *>>, size_t> bundleOfArguments;
    for (auto next = block.begin(); next != block.end(); ++next) {
      if (!Marker::calledBy(*next))
        continue;
      Calls calls = interleavedCalls(cast<CallInst>(*next), target);
      next = calls.back()->getIterator();
      SmallVector<Value *> arguments;
      for (CallInst *call : calls)
        append_range(arguments, call->args());
      auto [known, isNew] = bundleOfArguments.try_emplace(
          {calls.size(), arguments}, bundles.size());
      if (!isNew &&
          arityOf(*calls[0]) == arityOf(*bundles[known->second].leading()[0]))
        bundles[known->second].functions.push_back(calls);
      else
        bundles.push_back({{calls}});
    }
  }
  return bundles;
}

AttributeSet fmathc::codeGenerationAttributes(const Function &caller) {
  AttrBuilder shared(caller.getContext());
  for (StringRef name :
       {"target-cpu", "target-features", "tune-cpu", "prefer-vector-width",
        "min-legal-vector-width", "use-soft-float", "denormal-fp-math",
        "denormal-fp-math-f32", "frame-pointer", "branch-target-enforcement",
        "sign-return-address", "sign-return-address-key",
        "branch-protection-pauth-lr", "guarded-control-stack", "probe-stack",
        "stack-probe-size", "stack-protector-buffer-size",
        "zero-call-used-regs"})
    if (caller.hasFnAttribute(name))
      shared.addAttribute(caller.getFnAttribute(name));
  for (Attribute::AttrKind kind :
       {Attribute::UWTable, Attribute::NoRedZone, Attribute::SanitizeMemory,
        Attribute::StackProtect, Attribute::StackProtectStrong,
        Attribute::StackProtectReq, Attribute::ShadowCallStack,
        Attribute::FnRetThunkExtern})
    if (caller.hasFnAttribute(kind))
      shared.addAttribute(caller.getFnAttribute(kind));
  return AttributeSet::get(caller.getContext(), shared);
}

DenseMap<const Instruction *, unsigned>
fmathc::lanesOfKernels(Function &caller, TargetAttr target) {
  DenseMap<const Instruction *, unsigned> lanes;
  for (const Bundle &bundle : findBundles(caller, target))
    for (const Calls &calls : bundle.functions)
      for (CallInst *call : calls)
        lanes[call] = calls.size() * lanesOf(*call);
  return lanes;
}

/// Requests the function that does the whole of `bundle` on `target`.
static size_t requestKernel(const Bundle &bundle, TargetAttr target,
                            Import &import) {
  mlir::OpBuilder builder(target.getContext());
  const CallInst &first = *bundle.leading().front();
  mlir::Type type = first.getType()->getScalarType()->isFloatTy()
                        ? builder.getF32Type()
                        : builder.getF64Type();
  if (first.getType()->isVectorTy())
    type = mlir::VectorType::get(
        int64_t(bundle.leading().size()) * lanesOf(first), type);

  mlir::Block scratch;
  for (unsigned i = 0; i < arityOf(first); ++i)
    scratch.addArgument(type, builder.getUnknownLoc());
  builder.setInsertionPointToStart(&scratch);
  auto ops = map_to_vector(bundle.functions, [&](const Calls &calls) {
    Marker marker = Marker::calledBy(*calls.front()).value();
    return ApproxOp::create(builder, builder.getUnknownLoc(), type,
                            marker.function.math->name, APFloat(marker.ulp),
                            scratch.getArguments(),
                            mlir::arith::FastMathFlags::none, marker.cut)
        .getOperation();
  });
  return import.outline(ops, target);
}

static Value *kernelInput(IRBuilder<> &builder, CallInst &call, unsigned index,
                          bool isMasked) {
  Value *input = call.getArgOperand(index);
  // What an inactive lane holds must not send the others down a rare path.
  if (isMasked)
    input = builder.CreateSelect(call.getArgOperand(call.arg_size() - 1), input,
                                 ConstantFP::get(input->getType(), 1));
  // Kernels branch on their input, and a branch on poison is undefined.
  // A constant stays in sight, so that inlining folds the kernel, and so does
  // an uninitialized value for MemorySanitizer.
  return isa<ConstantFP, ConstantDataVector, ConstantAggregateZero>(input) ||
                 call.getFunction()->hasFnAttribute(Attribute::SanitizeMemory)
             ? input
             : builder.CreateFreeze(input);
}

/// Some conditions hold rarely, or change only between one loop and the next.
static Value *skipIfNoLaneIsActive(CallInst &kernel,
                                   ArrayRef<CallInst *> calls) {
  IRBuilder<> builder(&kernel);
  auto masks = map_to_vector(calls, [](CallInst *call) {
    return call->getArgOperand(call->arg_size() - 1);
  });
  BasicBlock *before = kernel.getParent();
  Instruction *taken = SplitBlockAndInsertIfThen(
      builder.CreateFreeze(builder.CreateOrReduce(builder.CreateOr(masks))),
      kernel.getIterator(), /*Unreachable=*/false);
  builder.SetInsertPoint(&kernel);
  PHINode *results = builder.CreatePHI(kernel.getType(), 2);
  kernel.moveBefore(taken->getIterator());
  results->addIncoming(&kernel, kernel.getParent());
  results->addIncoming(PoisonValue::get(kernel.getType()), before);
  return results;
}

static CallInst *callKernel(const Bundle &bundle, Function &kernel) {
  CallInst &first = *bundle.leading().front();
  IRBuilder<> builder(&first);
  builder.setIsFPConstrained(isStrict(*first.getFunction()));
  bool isMasked = first.arg_size() > kernel.arg_size();
  bool isAlone = bundle.leading().size() == 1;

  SmallVector<Value *, 2> inputs;
  for (unsigned index = 0; index < kernel.arg_size(); ++index) {
    auto parts = map_to_vector(bundle.leading(), [&](CallInst *call) {
      return kernelInput(builder, *call, index, isMasked);
    });
    inputs.push_back(isAlone ? parts.front()
                             : concatenateVectors(builder, parts));
  }
  CallInst *wide = builder.CreateCall(&kernel, inputs);
  Value *results =
      isMasked ? skipIfNoLaneIsActive(*wide, bundle.leading()) : wide;
  builder.SetInsertPoint(&first);
  unsigned lanes = lanesOf(first);
  for (auto [which, calls] : enumerate(bundle.functions)) {
    Value *result = bundle.functions.size() == 1
                        ? results
                        : builder.CreateExtractValue(results, which);
    for (auto [index, call] : enumerate(calls))
      call->replaceAllUsesWith(
          isAlone ? result
                  : builder.CreateShuffleVector(
                        result, createSequentialMask(index * lanes, lanes, 0)));
  }
  for (const Calls &calls : bundle.functions)
    for (CallInst *call : calls)
      call->eraseFromParent();
  return wide;
}

/// The others call one copy of their kernel, which gives the same bits.
static void chooseInlined(Function &caller, MutableArrayRef<Bundle> bundles) {
  // The back end's time grows with the square of a function's size.
  constexpr size_t mostInlined = 128;
  // In strict floating point each operation would become a constrained one.
  if (caller.hasOptSize() || caller.hasFnAttribute(Attribute::Cold) ||
      isStrict(caller))
    return;
  auto ranked = to_vector(make_pointer_range(bundles));
  if (ranked.size() > mostInlined) {
    LoopInfo loops{DominatorTree(caller)};
    // Of equals, the first.
    auto worth = [&](const Bundle *bundle) {
      return std::tuple(loops.getLoopDepth(bundle->leading()[0]->getParent()),
                        widthOf(*bundle), bundles.end() - bundle);
    };
    sort(ranked, [&](Bundle *a, Bundle *b) { return worth(a) > worth(b); });
    ranked.truncate(mostInlined);
  }
  for (Bundle *bundle : ranked)
    bundle->isInlined = true;
}

/// The back end applies these to a whole function, but kernels rely on NaN,
/// infinities and signed zeros. The user's operations keep their own flags.
void fmathc::dropFunctionWideFastMath(Function &caller) {
  for (StringRef name :
       {"no-infs-fp-math", "no-nans-fp-math", "no-signed-zeros-fp-math"})
    caller.removeFnAttr(name);
}

void fmathc::inlineKernels(Module &module, FunctionAnalysisManager &analyses,
                           mlir::MLIRContext &context, KeepOrder &order) {
  unpinVectorVariants(module);
  MapVector<AttributeSet, Batch> batches;
  for (Function *caller : callersOfMarkers(module)) {
    dropFunctionWideFastMath(*caller);
    TargetAttr target = describeTarget(*caller, analyses, context);
    Batch &batch = batches[codeGenerationAttributes(*caller)];
    if (!batch.import)
      batch.import = std::make_unique<Import>(context);
    SmallVector<Bundle, 0> bundles = findBundles(*caller, target);
    chooseInlined(*caller, bundles);
    for (Bundle &bundle : bundles) {
      Marker marker = Marker::calledBy(*bundle.leading().front()).value();
      const Kernel *kernel =
          findKernel(marker.function, marker.ulp, target, marker.cut);
      if (widthOf(bundle) > target.getRegisterBits() && kernel &&
          kernel->keepsOrder)
        order.add(*caller);
      bundle.kernelIndex = requestKernel(bundle, target, *batch.import);
      batch.bundles.push_back(std::move(bundle));
    }
  }

  for (auto &[attributes, batch] : batches) {
    SmallVector<Function *> kernels = batch.import->into(module, attributes);
    SmallVector<CallInst *> toInline;
    for (const Bundle &bundle : batch.bundles) {
      CallInst *call = callKernel(bundle, *kernels[bundle.kernelIndex]);
      if (bundle.isInlined)
        toInline.push_back(call);
    }
    inlineCalls(toInline);
    eraseUnused(kernels);
  }

  for (Function &function : make_early_inc_range(module))
    if (isAnyMarker(function) && function.use_empty())
      function.eraseFromParent();
}
