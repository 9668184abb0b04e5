#include "lowering/LLVM/InlineKernels.h"

#include "lowering/LLVM/Import.h"
#include "lowering/LLVM/Marker.h"
#include "lowering/LLVM/Target.h"
#include "lowering/LLVM/Vectorization.h"
#include "lowering/Transforms/KernelChoice.h"

#include "llvm/Analysis/VectorUtils.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace fmathc;

namespace {
/// Calls that one wide kernel computes together.
struct Bundle {
  Marker marker;
  SmallVector<CallInst *, mostVectorsInFlight> calls;
  size_t kernelIndex = 0;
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

/// `first` and the independent calls to the same variant right after it, as
/// the vectorizer leaves them when it interleaves.
static SmallVector<CallInst *, mostVectorsInFlight>
interleavedCalls(CallInst &first, TargetAttr target) {
  SmallVector<CallInst *, mostVectorsInFlight> calls{&first};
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
    for (auto next = block.begin(); next != block.end(); ++next) {
      if (std::optional<Marker> marker = Marker::calledBy(*next)) {
        bundles.push_back(
            {*marker, interleavedCalls(cast<CallInst>(*next), target)});
        next = bundles.back().calls.back()->getIterator();
      }
    }
  }
  return bundles;
}

/// The attributes of `caller` that say how any code beside it is generated.
static AttributeSet codeGenerationAttributes(const Function &caller) {
  AttrBuilder shared(caller.getContext());
  for (StringRef name :
       {"target-cpu", "target-features", "tune-cpu", "prefer-vector-width",
        "min-legal-vector-width", "use-soft-float", "denormal-fp-math",
        "denormal-fp-math-f32", "frame-pointer", "branch-target-enforcement",
        "sign-return-address", "sign-return-address-key"})
    if (caller.hasFnAttribute(name))
      shared.addAttribute(caller.getFnAttribute(name));
  for (Attribute::AttrKind kind :
       {Attribute::UWTable, Attribute::NoRedZone, Attribute::SanitizeMemory})
    if (caller.hasFnAttribute(kind))
      shared.addAttribute(caller.getFnAttribute(kind));
  return AttributeSet::get(caller.getContext(), shared);
}

/// Requests the function that does the whole of `bundle` on `target`.
static size_t requestKernel(const Bundle &bundle, TargetAttr target,
                            Import &import) {
  mlir::OpBuilder builder(target.getContext());
  const LibmFunction &function = bundle.marker.function;
  mlir::Type type =
      function.isFloat ? builder.getF32Type() : builder.getF64Type();
  unsigned lanes = bundle.calls.size() * lanesOf(*bundle.calls.front());
  if (lanes > 1)
    type = mlir::VectorType::get(lanes, type);

  mlir::Block scratch;
  for (unsigned i = 0; i < function.math->arity; ++i)
    scratch.addArgument(type, builder.getUnknownLoc());
  builder.setInsertionPointToStart(&scratch);
  const Marker &marker = bundle.marker;
  // Only a call in unreachable code can still be without a kernel.
  if (!findKernel(function, marker.ulp, target, marker.cut))
    return import.outline(
        builder.create(builder.getUnknownLoc(),
                       builder.getStringAttr(function.math->opName),
                       scratch.getArguments(), type),
        target);
  return import.outline(
      ApproxOp::create(builder, builder.getUnknownLoc(), type,
                       function.math->name, APFloat(marker.ulp),
                       scratch.getArguments(), mlir::arith::FastMathFlags::none,
                       marker.cut),
      target);
}

static Value *kernelInput(IRBuilder<> &builder, CallInst &call, unsigned index,
                          bool isMasked) {
  Value *input = call.getArgOperand(index);
  // What an inactive lane holds must not send the others down a rare path.
  if (isMasked)
    input = builder.CreateSelect(call.getArgOperand(call.arg_size() - 1), input,
                                 ConstantFP::get(input->getType(), 1));
  // Kernels branch on their input, and a branch on poison is undefined.
  // A constant stays in sight, so that inlining folds the kernel.
  return isa<ConstantFP>(input) ? input : builder.CreateFreeze(input);
}

static CallInst *callKernel(const Bundle &bundle, Function &kernel) {
  CallInst &first = *bundle.calls.front();
  IRBuilder<> builder(&first);
  builder.setIsFPConstrained(isStrict(*first.getFunction()));
  bool isMasked = first.arg_size() > kernel.arg_size();
  bool isAlone = bundle.calls.size() == 1;

  SmallVector<Value *, 2> inputs;
  for (unsigned index = 0; index < kernel.arg_size(); ++index) {
    auto parts = map_to_vector(bundle.calls, [&](CallInst *call) {
      return kernelInput(builder, *call, index, isMasked);
    });
    inputs.push_back(isAlone ? parts.front()
                             : concatenateVectors(builder, parts));
  }
  CallInst *wide = builder.CreateCall(&kernel, inputs);
  unsigned lanes = lanesOf(first);
  for (auto [index, call] : enumerate(bundle.calls))
    call->replaceAllUsesWith(
        isAlone ? wide
                : builder.CreateShuffleVector(
                      wide, createSequentialMask(index * lanes, lanes, 0)));
  for (CallInst *call : bundle.calls)
    call->eraseFromParent();
  return wide;
}

/// In strict floating point each operation would become a constrained one.
static bool sharesKernels(const Function &caller) {
  return caller.hasOptSize() || isStrict(caller);
}

/// The back end applies these to a whole function, but kernels rely on NaN,
/// infinities and signed zeros. The user's operations keep their own flags.
static void dropFunctionWideFastMath(Function &caller) {
  for (StringRef name :
       {"no-infs-fp-math", "no-nans-fp-math", "no-signed-zeros-fp-math"})
    caller.removeFnAttr(name);
}

void fmathc::inlineKernels(Module &module, FunctionAnalysisManager &analyses,
                           mlir::MLIRContext &context) {
  unpinVectorVariants(module);
  MapVector<AttributeSet, Batch> batches;
  for (Function *caller : callersOfMarkers(module)) {
    dropFunctionWideFastMath(*caller);
    TargetAttr target = describeTarget(*caller, analyses, context);
    Batch &batch = batches[codeGenerationAttributes(*caller)];
    if (!batch.import)
      batch.import = std::make_unique<Import>(context);
    for (Bundle &bundle : findBundles(*caller, target)) {
      bundle.kernelIndex = requestKernel(bundle, target, *batch.import);
      batch.bundles.push_back(std::move(bundle));
    }
  }

  for (auto &[attributes, batch] : batches) {
    SmallVector<Function *> kernels = batch.import->into(module, attributes);
    SmallVector<CallInst *> toInline;
    for (const Bundle &bundle : batch.bundles) {
      CallInst *call = callKernel(bundle, *kernels[bundle.kernelIndex]);
      if (!sharesKernels(*call->getFunction()))
        toInline.push_back(call);
    }
    inlineCalls(toInline);
    eraseUnused(kernels);
  }

  for (Function &function : make_early_inc_range(module))
    if (Marker::of(function) && function.use_empty())
      function.eraseFromParent();
}
