add_subdirectory(harness)

# The compiler and the benchmark build without MPFR.
find_path(MPFR_INCLUDE_DIR mpfr.h)
find_library(MPFR_LIBRARY mpfr)
if(NOT MPFR_INCLUDE_DIR OR NOT MPFR_LIBRARY)
  message(STATUS "MPFR not found: fmathc-accuracy will not be built")
  return()
endif()

# Only with AVX-512 does Clang pass vectors as the intrinsics take them.
set(models ${CMAKE_CURRENT_BINARY_DIR}/avx512-models.bc)
if(CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
  add_custom_command(OUTPUT ${models} DEPENDS avx512-models.cpp
    COMMAND ${LLVM_TOOLS_BINARY_DIR}/clang++ -std=c++20 -O3 -march=x86-64-v4
            -ffp-contract=off -fPIC -c -emit-llvm
            ${CMAKE_CURRENT_SOURCE_DIR}/avx512-models.cpp -o ${models})
  set(built_models ${models})
endif()

add_executable(fmathc-accuracy
  BlockChecker.cpp
  Checker.cpp
  Compile.cpp
  Edges.cpp
  Emulation.cpp
  Exact.cpp
  Fingerprint.cpp
  Guest.cpp
  Inputs.cpp
  Main.cpp
  Measurement.cpp
  Plot.cpp
  Problem.cpp
  Records.cpp
  Samples.cpp
  Subject.cpp
  Sweep.cpp
  ${built_models})
# A run over all floats needs these vectorized, whatever the build type.
set_source_files_properties(Inputs.cpp Problem.cpp Sweep.cpp
                            PROPERTIES COMPILE_OPTIONS "-O2;-mllvm;-vectorizer-maximize-bandwidth")
target_include_directories(fmathc-accuracy SYSTEM PRIVATE ${MPFR_INCLUDE_DIR})
target_link_libraries(fmathc-accuracy PRIVATE FMathHarness ${MPFR_LIBRARY})
add_dependencies(fmathc-accuracy fmathc fmathc-opt)
