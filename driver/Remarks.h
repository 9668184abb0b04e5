// All remarks go through LLVM's, so that Clang prints, filters and records them
// like its own.

#ifndef FMATHC_DRIVER_REMARKS_H
#define FMATHC_DRIVER_REMARKS_H

#include "frontend/AstStage.h"

namespace llvm {
class Module;
} // namespace llvm
namespace mlir {
class MLIRContext;
} // namespace mlir

namespace fmathc {

/// Whether an option asks for remarks of any pass.
bool wantsRemarks(const llvm::Module &module);

/// Sends the remarks of the MLIR passes to the instructions they are about.
void forwardRemarks(mlir::MLIRContext &context);

void reportKeptCalls(llvm::ArrayRef<KeptCall> calls, llvm::Module &module);

} // namespace fmathc

#endif // FMATHC_DRIVER_REMARKS_H
