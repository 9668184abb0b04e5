#ifndef FMATHC_LOWERING_LLVM_PREPAREMARKERS_H
#define FMATHC_LOWERING_LLVM_PREPAREMARKERS_H

#include "llvm/IR/PassManager.h"

namespace fmathc {

class FlushingSimd;

/// The markers that Clang declared have the prototypes and, as a suffix, the
/// names of the C functions. This turns their calls into calls to pure markers
/// on floats, or into LLVM's own operations where the hardware has them. A
/// function that the file went on to define gets its calls back.
bool prepareMarkers(llvm::Module &module, const FlushingSimd &simd,
                    llvm::FunctionAnalysisManager &analyses);

} // namespace fmathc

#endif // FMATHC_LOWERING_LLVM_PREPAREMARKERS_H
