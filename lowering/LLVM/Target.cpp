#include "lowering/LLVM/Target.h"

#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace fmathc;

Features fmathc::featuresOf(const Function &function) {
  // Clang lists every feature, those that the CPU implies too.
  auto has =
      [list = function.getFnAttribute("target-features")](StringRef feature) {
        return is_contained(split(list.getValueAsString(), ','), feature);
      };
  const Triple &triple = function.getParent()->getTargetTriple();
  Features features = Features::none;
  auto addIf = [&](bool condition, Features feature) {
    features = bitEnumSet(features, feature, condition);
  };

  if (triple.isX86()) {
    addIf(has("+fma") || has("+fma4"), Features::fma);
    addIf(has("+avx"), Features::avx);
    addIf(has("+avx2"), Features::avx2);
    addIf(has("+sse4.1"), Features::rounding);
  } else if (triple.isARM() || triple.isThumb()) {
    addIf(has("+vfp4d16"), Features::fma);
    addIf(has("+neon") || has("+mve.fp"), Features::flushing_simd);
  } else {
    addIf(triple.isAArch64() && has("+fp-armv8"),
          Features::fma | Features::rounding);
  }
  return features;
}

static constexpr StringLiteral reproducibleFlag = "fmath.reproducible";

void fmathc::makeReproducible(Module &module) {
  module.setModuleFlag(Module::Max, reproducibleFlag, 1);
}

Features fmathc::featuresOf(Function &function,
                            FunctionAnalysisManager &analyses) {
  Features features =
      bitEnumSet(featuresOf(function), Features::sqrt,
                 analyses.getResult<TargetIRAnalysis>(function).haveFastSqrt(
                     Type::getDoubleTy(function.getContext())));
  if (function.getParent()->getModuleFlag(reproducibleFlag))
    return bitEnumClear(features, Features::fma) | Features::reproducible;
  return features;
}

TargetAttr fmathc::describeTarget(Function &function,
                                  FunctionAnalysisManager &analyses,
                                  mlir::MLIRContext &context) {
  unsigned registerBits = 128;
  // This follows -mprefer-vector-width, as the vectorizers do.
  if (function.getParent()->getTargetTriple().isX86())
    registerBits = std::max<unsigned>(
        registerBits,
        analyses.getResult<TargetIRAnalysis>(function).getRegisterBitWidth(
            TargetTransformInfo::RGK_FixedWidthVector));
  Features features = featuresOf(function, analyses);
  if (bitEnumContainsAll(features, Features::reproducible))
    registerBits = std::min(registerBits, 256U);
  return TargetAttr::get(
      &context, registerBits,
      bitEnumSet(features, Features::avx512, registerBits == 512));
}
