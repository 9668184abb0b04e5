include(${LLVM_CMAKE_DIR}/TableGen.cmake)
set(MLIR_TABLEGEN_EXE ${LLVM_TOOLS_BINARY_DIR}/mlir-tblgen)
set(MLIR_TABLEGEN_TARGET ${MLIR_TABLEGEN_EXE})
file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/Dialect
     ${CMAKE_CURRENT_BINARY_DIR}/Transforms)

function(generate definitions output generator)
  set(LLVM_TARGET_DEFINITIONS ${definitions})
  set(flags -I${CMAKE_CURRENT_SOURCE_DIR}/Dialect -dialect=fmath
      -attrdefs-dialect=fmath -typedefs-dialect=fmath)
  tablegen(MLIR ${output}.h.inc -gen-${generator}-decls ${flags} ${ARGN})
  if(NOT generator STREQUAL pass)
    tablegen(MLIR ${output}.cpp.inc -gen-${generator}-defs ${flags})
  endif()
  set(TABLEGEN_OUTPUT ${TABLEGEN_OUTPUT} PARENT_SCOPE)
endfunction()

generate(Dialect/Features.td Dialect/FMathEnums enum)
generate(Dialect/FMath.td Dialect/FMathDialect dialect)
generate(Dialect/FMath.td Dialect/FMathAttributes attrdef)
generate(Dialect/FMath.td Dialect/FMathTypes typedef)
generate(Dialect/FMath.td Dialect/FMathOps op)
generate(Transforms/Passes.td Transforms/Passes pass -name FMath)
add_custom_target(fmath-tablegen DEPENDS ${TABLEGEN_OUTPUT})

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(fmath-lowering STATIC ${sources})
add_dependencies(fmath-lowering fmath-tablegen)
# MLIR is linked statically: loading its shared library would add half again
# to the start-up time of every compile.
target_link_libraries(fmath-lowering PUBLIC
  MLIRAnalysis
  MLIRArithToLLVM
  MLIRBuiltinToLLVMIRTranslation
  MLIRControlFlowToLLVM
  MLIRFuncToLLVM
  MLIRLLVMToLLVMIRTranslation
  MLIRMathToLLVM
  MLIRTransforms
  MLIRVectorToLLVM
  LLVM)

find_library(MPFR_LIBRARY mpfr REQUIRED)
target_link_libraries(fmath-lowering PRIVATE ${MPFR_LIBRARY})
