// The functions that have no kernels or seams yet.

#include "lowering/Kernels/Kernel.h"

using namespace fmathc;

llvm::ArrayRef<Kernel> fmathc::erfKernels() { return {}; }
llvm::ArrayRef<Kernel> fmathc::erfcKernels() { return {}; }
llvm::ArrayRef<double> fmathc::erfSeams() { return {}; }
llvm::ArrayRef<double> fmathc::erfcSeams() { return {}; }
llvm::ArrayRef<double> fmathc::powSeams() { return {}; }
