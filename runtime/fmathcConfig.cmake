# What find_package(fmathc) gives:
#
#   fmathc::fmathc   the compiler, for custom commands
#   fmathc::header   <fmath.h>, under any C compiler
#   fmathc_target_options(<target> <option>...)
#                    fmathc's own options for the target's C files. Another
#                    compiler builds them without.

include(${CMAKE_CURRENT_LIST_DIR}/fmathcTargets.cmake)

function(fmathc_target_options target)
  include(CheckCCompilerFlag)
  check_c_compiler_flag(-fmath-ulp=off FMATHC_IS_C_COMPILER)
  if(NOT FMATHC_IS_C_COMPILER)
    message(STATUS "${target} keeps its libm calls: the C compiler is not fmathc")
    return()
  endif()
  foreach(option IN LISTS ARGN)
    target_compile_options(${target} PRIVATE $<$<COMPILE_LANGUAGE:C>:${option}>)
  endforeach()
endfunction()
