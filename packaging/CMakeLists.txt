# The manual, and the Debian package of all that is installed.

# The man page takes its options from the text of --help.
set(usage ${PROJECT_SOURCE_DIR}/driver/Usage.inc)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${usage})
file(READ ${usage} OPTIONS)
string(REGEX REPLACE ".*R\"\\((.*)\n\\)\".*" "\\1" OPTIONS "${OPTIONS}")
string(REGEX REPLACE "\n?   *([^ -])" "\n\\\\&\\1" OPTIONS "${OPTIONS}")
string(REGEX REPLACE "\n  (-[^\n]*)" "\n.TP\n.B \\1" OPTIONS "${OPTIONS}")
string(REPLACE "-" "\\-" OPTIONS "${OPTIONS}")
string(STRIP "${OPTIONS}" OPTIONS)
configure_file(fmathc.1.in fmathc.1 @ONLY)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/fmathc.1 DESTINATION share/man/man1)

install(FILES ../README.md ../CHANGELOG.md DESTINATION share/doc/fmathc)
install(DIRECTORY ../docs DESTINATION share/doc/fmathc)
install(DIRECTORY ../examples/softmax DESTINATION share/doc/fmathc/examples
        REGEX "/(softmax/(build|softmax)|[^/]*[.]([do]|gitignore))$" EXCLUDE)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR})
set(CPACK_PACKAGE_CONTACT "The fmathc project")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY
    "C compiler with inline, vectorized math within a stated bound")
set(CPACK_PACKAGE_DESCRIPTION
    "fmathc is Clang with passes that replace calls to libm by inline code.
It takes Clang's options, and keeps a given error bound on every input.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# fmathc uses Clang's headers, assembler and toolchain.
set(CPACK_DEBIAN_PACKAGE_DEPENDS
    "clang-${LLVM_VERSION_MAJOR}, libllvm${LLVM_VERSION_MAJOR}")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS libclang-rt-${LLVM_VERSION_MAJOR}-dev)
include(CPack)
