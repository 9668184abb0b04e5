cmake_minimum_required(VERSION 3.25)
project(fmathc VERSION 0.1.0 LANGUAGES C CXX)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

find_package(LLVM 22.1 REQUIRED CONFIG HINTS /usr/lib/llvm-22)
find_package(MLIR REQUIRED CONFIG HINTS ${LLVM_INSTALL_PREFIX})
find_package(Clang REQUIRED CONFIG HINTS ${LLVM_INSTALL_PREFIX})

add_compile_options(-Wall -Wextra -Wno-unused-parameter -fno-exceptions)
include_directories(${PROJECT_SOURCE_DIR})
include_directories(SYSTEM ${PROJECT_BINARY_DIR} ${LLVM_INCLUDE_DIRS}
                    ${MLIR_INCLUDE_DIRS} ${CLANG_INCLUDE_DIRS})

add_subdirectory(lowering)
add_subdirectory(frontend)
add_subdirectory(driver)
add_subdirectory(runtime)
add_subdirectory(packaging)
add_subdirectory(test)
add_subdirectory(bench)
