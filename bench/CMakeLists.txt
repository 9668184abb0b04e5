add_executable(fmathc-bench
  Entrant.cpp
  Installed.cpp
  Main.cpp
  Peers.cpp
  Race.cpp
  Sections.cpp)
target_link_libraries(fmathc-bench PRIVATE FMathHarness)
