#include "test/accuracy/harness/Paths.h"

namespace fmath::measure {

std::string llvmTool(const std::string &name) {
  return LLVM_TOOLS_DIR "/" + name;
}

std::string inSourceTree(const std::string &path) {
  return SOURCE_DIR "/" + path;
}

std::string inBuildTree(const std::string &path) {
  return BINARY_DIR "/" + path;
}

} // namespace fmath::measure
