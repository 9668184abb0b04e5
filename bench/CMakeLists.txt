return() # Until it is ported to the harness.
add_executable(fmathc-bench
  CompileTime.cpp
  Entrant.cpp
  Installed.cpp
  Main.cpp
  Peers.cpp
  Race.cpp
  Ranges.cpp
  Sections.cpp)
target_compile_definitions(fmathc-bench PRIVATE
  GENERATOR_PATH="${CMAKE_CURRENT_SOURCE_DIR}/generate"
  IDIOMS_PATH="${CMAKE_CURRENT_SOURCE_DIR}/idioms.c")
target_link_libraries(fmathc-bench PRIVATE FMathHarness)
