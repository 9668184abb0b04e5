#include "driver/Remarks/Copies.h"

#include "lowering/LLVM/InlineKernels.h"
#include "lowering/LLVM/Marker.h"
#include "lowering/LLVM/Target.h"

#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace fmathc;

Instance fmathc::instanceOf(const Spot &spot) {
  return {spot.function,
          spot.location ? spot.location->getInlinedAt() : nullptr,
          placeOf(spot.location)};
}

SmallVector<const Copy *> fmathc::widestOf(ArrayRef<Copy> copies) {
  SmallVector<const Copy *> widest;
  for (const Copy &copy : copies) {
    auto *known = find_if(widest, [&](const Copy *other) {
      return instanceOf(other->spot) == instanceOf(copy.spot);
    });
    if (known == widest.end())
      widest.push_back(&copy);
    else if (copy.lanes > (*known)->lanes)
      *known = &copy;
  }
  return widest;
}

std::string fmathc::calleeOfMarker(const Instruction &call) {
  std::optional<Marker> marker = Marker::calledBy(call);
  return marker ? marker->function.name() : fittedExpression.str();
}

bool fmathc::hasFeatures(const Function &function, Features features) {
  return bitEnumContainsAll(featuresOf(function), features);
}

/// ARMv7 has the type, but does its arithmetic one lane at a time.
static bool isDoubleOnNeon(const Instruction &call) {
  return call.getType()->getScalarType()->isDoubleTy() &&
         hasFeatures(*call.getFunction(), Features::flushing_simd);
}

unsigned fmathc::lanesInRegister(Instruction &call,
                                 FunctionAnalysisManager &analyses) {
  auto &costs = analyses.getResult<TargetIRAnalysis>(*call.getFunction());
  if (isDoubleOnNeon(call) ||
      costs.getNumberOfRegisters(costs.getRegisterClassForType(true)) == 0)
    return 1;
  return std::max<unsigned>(
      1, costs.getRegisterBitWidth(TargetTransformInfo::RGK_FixedWidthVector) /
             call.getType()->getScalarSizeInBits());
}

/// The function that `instruction` calls in the object; empty if none.
static std::string libraryCallOf(const Instruction &instruction) {
  const auto *call = dyn_cast<CallInst>(&instruction);
  const Function *callee = call ? call->getCalledFunction() : nullptr;
  if (callee && !callee->isIntrinsic())
    return callee->isDeclaration() ? callee->getName().str() : "";
  StringRef name =
      instruction.getOpcode() == Instruction::FRem ? "fmod"
      : callee
          ? Intrinsic::getBaseName(callee->getIntrinsicID()).rsplit('.').second
          : "";
  const Spelling *spelling = findSpelling(name);
  if (!spelling)
    return "";
  const Function &caller = *instruction.getFunction();
  bool roundsInLibm = caller.getParent()->getTargetTriple().isX86() &&
                      !hasFeatures(caller, Features::rounding);
  if (spelling->first->isExact() && spelling->first->arity == 1 &&
      (!roundsInLibm || name == "sqrt" || name.ends_with("lrint")))
    return "";
  Type *type = instruction.getOperand(0)->getType()->getScalarType();
  return name.str() + (type->isDoubleTy()                  ? ""
                       : type->getScalarSizeInBits() <= 32 ? "f"
                                                           : "l");
}

static bool isRootInstruction(const Instruction &instruction) {
  const auto *native = dyn_cast<IntrinsicInst>(&instruction);
  return native && native->getIntrinsicID() == Intrinsic::sqrt;
}

/// `lanes` has the widths of the kernels that join several calls.
static void countIn(Function &function,
                    const DenseMap<const Instruction *, unsigned> &lanes,
                    FunctionAnalysisManager &analyses, Census &census) {
  Locator locator(function);
  for (Instruction &each : instructions(function)) {
    bool isRoot = isRootInstruction(each);
    if (!isRoot && !callsAnyMarker(each)) {
      if (std::string callee = libraryCallOf(each); !callee.empty())
        census.calls.push_back({locator.spotOf(each), callee});
      continue;
    }
    Copy copy{locator.spotOf(each), ""};
    copy.isDouble = each.getType()->getScalarType()->isDoubleTy();
    StringRef root = copy.isDouble ? "sqrt" : "sqrtf";
    copy.callee = isRoot ? root.str() : calleeOfMarker(each);
    if (auto *vector = dyn_cast<FixedVectorType>(each.getType()))
      copy.lanes = std::min(lanes.lookup_or(&each, vector->getNumElements()),
                            lanesInRegister(each, analyses));
    if (Loop *loop = locator.loops.getLoopFor(each.getParent()))
      copy.loop = locator.spotOf(*loop);
    (isRoot ? census.roots : census.inlined).push_back(std::move(copy));
  }
}

Census fmathc::takeCensus(Module &module, bool wantsAll,
                          FunctionAnalysisManager &analyses,
                          function_ref<mlir::MLIRContext &()> context) {
  Census census;
  SmallPtrSet<Function *, 16> hasMarkers(from_range, callersOfMarkers(module));
  for (Function &function : module) {
    if (hasMarkers.contains(&function))
      countIn(function,
              lanesOfKernels(function,
                             describeTarget(function, analyses, context())),
              analyses, census);
    else if (wantsAll && !function.isDeclaration())
      countIn(function, DenseMap<const Instruction *, unsigned>(), analyses,
              census);
  }
  return census;
}
