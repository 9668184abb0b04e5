#ifndef FMATHC_LOWERING_ANALYSIS_MATHRANGES_H
#define FMATHC_LOWERING_ANALYSIS_MATHRANGES_H

#include "lowering/Analysis/Range.h"
#include "lowering/MathFunctions.h"

namespace fmathc {

/// The results of `function` as libm gives them, or within `permittedUlp`.
FloatRange rangeOfCall(const MathFunction &function,
                       llvm::ArrayRef<FloatRange> arguments,
                       std::optional<double> permittedUlp);

} // namespace fmathc

#endif // FMATHC_LOWERING_ANALYSIS_MATHRANGES_H
