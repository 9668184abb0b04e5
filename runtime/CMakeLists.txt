# The driver looks for these in ../include/fmathc, seen from its executable.
foreach(header fmath.h fmathc-present.h)
  configure_file(include/${header} ${PROJECT_BINARY_DIR}/include/fmathc/${header}
                 COPYONLY)
endforeach()
