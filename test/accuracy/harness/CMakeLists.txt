add_library(FMathHarness STATIC
  Build.cpp
  Cuts.cpp
  Functions.cpp
  Isa.cpp
  KernelTable.cpp
  Loops.cpp
  Options.cpp
  Table.cpp
  Values.cpp)
target_compile_definitions(FMathHarness PRIVATE
  LLVM_TOOLS_DIR="${LLVM_TOOLS_BINARY_DIR}"
  FMATHC_PATH="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/fmathc")
target_link_libraries(FMathHarness PUBLIC LLVM ${CMAKE_DL_LIBS}
                      PRIVATE fmath-lowering)
