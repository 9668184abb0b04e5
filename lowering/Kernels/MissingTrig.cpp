// The functions that have no kernels or seams yet.

#include "lowering/Kernels/Kernel.h"

using namespace fmathc;

llvm::ArrayRef<Kernel> fmathc::tanKernels() { return {}; }
llvm::ArrayRef<Kernel> fmathc::cbrtKernels() { return {}; }
llvm::ArrayRef<Kernel> fmathc::sincos_sinKernels() { return {}; }
llvm::ArrayRef<Kernel> fmathc::sincos_cosKernels() { return {}; }
llvm::ArrayRef<double> fmathc::tanSeams() { return {}; }
llvm::ArrayRef<double> fmathc::cbrtSeams() { return {}; }
llvm::ArrayRef<double> fmathc::sinSeams() { return {}; }
llvm::ArrayRef<double> fmathc::cosSeams() { return {}; }
