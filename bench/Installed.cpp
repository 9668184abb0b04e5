#include "bench/Installed.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"

using namespace llvm;

namespace fmath::measure {

static std::vector<std::string> pathsIn(StringRef variable) {
  std::string value = sys::Process::GetEnv(variable).value_or("");
  SmallVector<StringRef> paths;
  SplitString(value, paths, ":");
  return {paths.begin(), paths.end()};
}

std::optional<std::string> findPrefix(StringRef file) {
  std::vector<std::string> prefixes = pathsIn("FMATHC_PEERS");
  if (SmallString<64> cache; sys::path::cache_directory(cache))
    prefixes.push_back((cache + "/fmathc/peers").str());
  for (const std::string &directory : pathsIn("PATH"))
    prefixes.push_back(sys::path::parent_path(directory).str());

  for (const std::string &prefix : prefixes)
    if (sys::fs::exists(prefix + "/" + file))
      return prefix;
  return std::nullopt;
}

} // namespace fmath::measure
