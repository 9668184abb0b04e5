# The driver looks for its own headers here, seen from its executable.
set(own_headers lib/fmathc/include)
foreach(header fmath.h fmathc-present.h)
  configure_file(include/${header} ${PROJECT_BINARY_DIR}/${own_headers}/${header}
                 COPYONLY)
  install(FILES include/${header} DESTINATION ${own_headers})
endforeach()

# Other compilers get fmath.h alone, or it would take them for fmathc.
add_library(header INTERFACE)
install(FILES include/fmath.h DESTINATION include/fmathc)
install(TARGETS header EXPORT fmathc INCLUDES DESTINATION include/fmathc)

include(CMakePackageConfigHelpers)
write_basic_package_version_file(fmathcConfigVersion.cmake
                                 COMPATIBILITY SameMajorVersion ARCH_INDEPENDENT)
install(EXPORT fmathc NAMESPACE fmathc:: FILE fmathcTargets.cmake
        DESTINATION lib/cmake/fmathc)
install(FILES fmathcConfig.cmake
              ${CMAKE_CURRENT_BINARY_DIR}/fmathcConfigVersion.cmake
        DESTINATION lib/cmake/fmathc)
