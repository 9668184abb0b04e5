// The functions that have no kernels or seams yet.

#include "lowering/Kernels/Kernel.h"

using namespace fmathc;

llvm::ArrayRef<Kernel> fmathc::exp2Kernels() { return {}; }
llvm::ArrayRef<Kernel> fmathc::exp10Kernels() { return {}; }
llvm::ArrayRef<Kernel> fmathc::expm1Kernels() { return {}; }
llvm::ArrayRef<Kernel> fmathc::sinhKernels() { return {}; }
llvm::ArrayRef<Kernel> fmathc::coshKernels() { return {}; }
llvm::ArrayRef<double> fmathc::exp2Seams() { return {}; }
llvm::ArrayRef<double> fmathc::exp10Seams() { return {}; }
llvm::ArrayRef<double> fmathc::expm1Seams() { return {}; }
llvm::ArrayRef<double> fmathc::sinhSeams() { return {}; }
llvm::ArrayRef<double> fmathc::coshSeams() { return {}; }
llvm::ArrayRef<double> fmathc::expSeams() { return {}; }
llvm::ArrayRef<double> fmathc::tanhSeams() { return {}; }
