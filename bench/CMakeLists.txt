add_executable(fmathc-bench
  AgainstLibm.cpp
  AgainstPeers.cpp
  Chart.cpp
  CompileTime.cpp
  Entrant.cpp
  Fits.cpp
  Installed.cpp
  Main.cpp
  Peers.cpp
  Race.cpp
  Ranges.cpp
  Report.cpp
  applications/Application.cpp
  applications/Applications.cpp)
target_link_libraries(fmathc-bench PRIVATE FMathHarness)
add_dependencies(fmathc-bench fmathc)
