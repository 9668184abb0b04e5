file(GLOB remarks CONFIGURE_DEPENDS Remarks/*.cpp)
add_executable(fmathc fmathc.cpp Compiler.cpp FitExpressions.cpp Options.cpp
               Pipeline.cpp SourceToSource.cpp ${remarks})
target_link_libraries(fmathc PRIVATE fmath-frontend)
target_compile_definitions(fmathc PRIVATE
  FMATHC_VERSION="${PROJECT_VERSION}"
  FMATHC_CLANG="${LLVM_TOOLS_BINARY_DIR}/clang")
# Every page that is not mapped or relocated shortens each compile.
target_link_options(fmathc PRIVATE -no-pie LINKER:--gc-sections)
# A run path that installing must rewrite would be padded with empty entries,
# each of which means the current directory.
set_target_properties(fmathc PROPERTIES INSTALL_RPATH ${LLVM_LIBRARY_DIR}
                      BUILD_WITH_INSTALL_RPATH ON)
install(TARGETS fmathc EXPORT fmathc DESTINATION bin)

add_executable(fmathc-opt fmathc-opt.cpp)
target_link_libraries(fmathc-opt PRIVATE fmath-lowering MLIRFuncInlinerExtension
                      MLIROptLib)
