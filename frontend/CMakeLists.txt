file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(fmath-frontend STATIC ${sources})
add_dependencies(fmath-frontend fmath-tablegen)
target_link_libraries(fmath-frontend PUBLIC fmath-lowering clang-cpp)
