// Where the tools find their programs and files.

#ifndef FMATH_TEST_ACCURACY_HARNESS_PATHS_H
#define FMATH_TEST_ACCURACY_HARNESS_PATHS_H

#include <string>

namespace fmath::measure {

/// A program of the LLVM installation that the project was built with.
std::string llvmTool(const std::string &name);

std::string inSourceTree(const std::string &path);
std::string inBuildTree(const std::string &path);

} // namespace fmath::measure

#endif
