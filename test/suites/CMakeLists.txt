# The parsers are compiled again, with the coverage that guides the fuzzer.
add_executable(fmathc-fuzz-parsers EXCLUDE_FROM_ALL FuzzParsers.cpp
  ${PROJECT_SOURCE_DIR}/driver/Options.cpp
  ${PROJECT_SOURCE_DIR}/frontend/Permission.cpp
  ${PROJECT_SOURCE_DIR}/frontend/Pragmas.cpp)
target_compile_options(fmathc-fuzz-parsers PRIVATE -fsanitize=fuzzer)
target_link_options(fmathc-fuzz-parsers PRIVATE -fsanitize=fuzzer)
target_link_libraries(fmathc-fuzz-parsers PRIVATE fmath-frontend)
