#include "lowering/LLVM/Target.h"

#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace fmathc;

TargetAttr fmathc::describeTarget(Function &function,
                                  FunctionAnalysisManager &analyses,
                                  mlir::MLIRContext &context) {
  // Clang lists every feature, those that the CPU implies too.
  auto has =
      [list = function.getFnAttribute("target-features")](StringRef feature) {
        return is_contained(split(list.getValueAsString(), ','), feature);
      };
  const Triple &triple = function.getParent()->getTargetTriple();
  unsigned registerBits = 128;
  Features features = Features::none;
  auto addIf = [&](bool condition, Features feature) {
    features = bitEnumSet(features, feature, condition);
  };

  if (triple.isX86()) {
    // This follows -mprefer-vector-width, as the vectorizers do.
    registerBits = std::max<unsigned>(
        registerBits,
        analyses.getResult<TargetIRAnalysis>(function).getRegisterBitWidth(
            TargetTransformInfo::RGK_FixedWidthVector));
    addIf(has("+fma") || has("+fma4"), Features::fma);
    addIf(has("+avx"), Features::avx);
    addIf(registerBits == 512, Features::avx512);
    addIf(!has("+sse2"), Features::excess_precision);
  } else if (triple.isARM() || triple.isThumb()) {
    addIf(has("+vfp4d16sp"), Features::fma);
    addIf(has("+neon") || has("+mve.fp"), Features::flushing_simd);
  } else {
    addIf(triple.isAArch64(), Features::fma);
  }
  return TargetAttr::get(&context, registerBits, features);
}
