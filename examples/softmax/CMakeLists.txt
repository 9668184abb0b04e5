# CC=fmathc cmake -B build -DCMAKE_BUILD_TYPE=Release
# cmake --build build && build/softmax
cmake_minimum_required(VERSION 3.20)
project(softmax C)

add_library(layers SHARED softmax.c)
include(CheckLibraryExists)
check_library_exists(m expf "" HAVE_LIBM)
if(HAVE_LIBM)
  target_link_libraries(layers PRIVATE m)
endif()

find_package(fmathc 0.1)
if(fmathc_FOUND)
  fmathc_target_options(layers -fmath-ulp=3.5 -fmath-remarks)
endif()

add_executable(softmax main.c)
target_link_libraries(softmax PRIVATE layers)
