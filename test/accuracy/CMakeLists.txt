add_subdirectory(harness)

# The compiler and the benchmark build without MPFR.
find_path(MPFR_INCLUDE_DIR mpfr.h)
find_library(MPFR_LIBRARY mpfr)
if(NOT MPFR_INCLUDE_DIR OR NOT MPFR_LIBRARY)
  message(STATUS "MPFR not found: fmathc-accuracy will not be built")
  return()
endif()

add_executable(fmathc-accuracy
  Checker.cpp
  Emulation.cpp
  ExactError.cpp
  Inputs.cpp
  Main.cpp
  Subject.cpp)
target_compile_definitions(fmathc-accuracy PRIVATE
  AVX512_MODELS_PATH="${CMAKE_CURRENT_SOURCE_DIR}/avx512-models.c")
target_include_directories(fmathc-accuracy SYSTEM PRIVATE ${MPFR_INCLUDE_DIR})
target_link_libraries(fmathc-accuracy PRIVATE FMathHarness ${MPFR_LIBRARY})
