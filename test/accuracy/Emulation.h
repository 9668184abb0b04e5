// Runs AVX-512 kernels on a CPU with only AVX2 and FMA.

#ifndef FMATH_TEST_ACCURACY_EMULATION_H
#define FMATH_TEST_ACCURACY_EMULATION_H

#include "test/accuracy/harness/Build.h"

namespace fmath::measure {

/// Like Build::compile, for a compiler that targets AVX-512. Its final LLVM IR
/// gets the functions of avx512-models.cpp in place of AVX-512 intrinsics, and
/// goes to the x86-64-v3 back end with no further optimization.
std::string compileEmulated(Build &build, const Command &compiler,
                            const std::string &source);

} // namespace fmath::measure

#endif
