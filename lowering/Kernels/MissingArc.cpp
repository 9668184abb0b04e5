// The functions that have no kernels or seams yet.

#include "lowering/Kernels/Kernel.h"

using namespace fmathc;

llvm::ArrayRef<Kernel> fmathc::asinKernels() { return {}; }
llvm::ArrayRef<Kernel> fmathc::atanKernels() { return {}; }
llvm::ArrayRef<Kernel> fmathc::hypotKernels() { return {}; }
llvm::ArrayRef<double> fmathc::asinSeams() { return {}; }
llvm::ArrayRef<double> fmathc::atanSeams() { return {}; }
llvm::ArrayRef<double> fmathc::hypotSeams() { return {}; }
llvm::ArrayRef<double> fmathc::acosSeams() { return {}; }
llvm::ArrayRef<double> fmathc::atan2Seams() { return {}; }
