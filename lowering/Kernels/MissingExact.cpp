// The functions that have no kernels or seams yet.

#include "lowering/Kernels/Kernel.h"

using namespace fmathc;

llvm::ArrayRef<Kernel> fmathc::sqrtKernels() { return {}; }
llvm::ArrayRef<Kernel> fmathc::fmodKernels() { return {}; }
llvm::ArrayRef<Kernel> fmathc::ldexpKernels() { return {}; }
llvm::ArrayRef<Kernel> fmathc::floorKernels() { return {}; }
llvm::ArrayRef<Kernel> fmathc::ceilKernels() { return {}; }
llvm::ArrayRef<Kernel> fmathc::truncKernels() { return {}; }
llvm::ArrayRef<Kernel> fmathc::roundKernels() { return {}; }
llvm::ArrayRef<Kernel> fmathc::rintKernels() { return {}; }
llvm::ArrayRef<Kernel> fmathc::fminKernels() { return {}; }
llvm::ArrayRef<Kernel> fmathc::fmaxKernels() { return {}; }
