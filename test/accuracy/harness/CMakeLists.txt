add_library(FMathHarness STATIC
  Build.cpp
  Cuts.cpp
  Functions.cpp
  Isa.cpp
  KernelTable.cpp
  Loops.cpp
  Options.cpp
  Paths.cpp
  Svg.cpp
  Table.cpp
  Values.cpp)
set_property(SOURCE Paths.cpp PROPERTY COMPILE_DEFINITIONS
  LLVM_TOOLS_DIR="${LLVM_TOOLS_BINARY_DIR}"
  SOURCE_DIR="${PROJECT_SOURCE_DIR}"
  BINARY_DIR="${PROJECT_BINARY_DIR}")
add_dependencies(FMathHarness fmath-tablegen)
target_link_libraries(FMathHarness PUBLIC LLVM ${CMAKE_DL_LIBS}
                      PRIVATE fmath-lowering)
