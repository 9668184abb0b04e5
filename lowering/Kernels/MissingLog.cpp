// The functions that have no kernels or seams yet.

#include "lowering/Kernels/Kernel.h"

using namespace fmathc;

llvm::ArrayRef<Kernel> fmathc::log2Kernels() { return {}; }
llvm::ArrayRef<Kernel> fmathc::log10Kernels() { return {}; }
llvm::ArrayRef<Kernel> fmathc::log1pKernels() { return {}; }
llvm::ArrayRef<Kernel> fmathc::asinhKernels() { return {}; }
llvm::ArrayRef<Kernel> fmathc::acoshKernels() { return {}; }
llvm::ArrayRef<Kernel> fmathc::atanhKernels() { return {}; }
llvm::ArrayRef<double> fmathc::log2Seams() { return {}; }
llvm::ArrayRef<double> fmathc::log10Seams() { return {}; }
llvm::ArrayRef<double> fmathc::log1pSeams() { return {}; }
llvm::ArrayRef<double> fmathc::asinhSeams() { return {}; }
llvm::ArrayRef<double> fmathc::acoshSeams() { return {}; }
llvm::ArrayRef<double> fmathc::atanhSeams() { return {}; }
llvm::ArrayRef<double> fmathc::logSeams() { return {}; }
