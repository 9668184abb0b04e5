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
    addIf(has("+sse"), Features::sqrt);
    addIf(has("+avx"), Features::avx);
    addIf(has("+avx2"), Features::avx2);
    addIf(has("+sse4.1"), Features::rounding);
    addIf(!has("+sse2"), Features::excess_precision);
  } else if (triple.isARM() || triple.isThumb()) {
    addIf(has("+vfp4d16"), Features::fma);
    addIf(has("+vfp2sp"), Features::sqrt);
    addIf(has("+neon") || has("+mve.fp"), Features::flushing_simd);
  } else {
    addIf(triple.isAArch64() && has("+fp-armv8"),
          Features::fma | Features::sqrt | Features::rounding);
  }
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
  return TargetAttr::get(
      &context, registerBits,
      bitEnumSet(featuresOf(function), Features::avx512, registerBits == 512));
}
