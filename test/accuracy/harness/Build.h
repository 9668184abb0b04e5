// Runs compilers in a temporary directory.

#ifndef FMATH_TEST_ACCURACY_HARNESS_BUILD_H
#define FMATH_TEST_ACCURACY_HARNESS_BUILD_H

#include "test/accuracy/harness/Paths.h"

#include "llvm/ADT/SmallString.h"
#include "llvm/Support/Error.h"

#include <string>
#include <vector>

namespace fmath::measure {

using Command = std::vector<std::string>;

Command operator+(Command command, const Command &arguments);

/// After the first failure every step does nothing, so a recipe is a plain
/// list of steps with one check at its end.
class Build {
public:
  Build();
  Build(const Build &) = delete;
  Build &operator=(const Build &) = delete;
  ~Build();

  std::string path(llvm::StringRef name) const;
  /// Returns the file's path.
  std::string write(llvm::StringRef name, llvm::StringRef contents);
  /// The same outside the directory. No reader sees a part of the contents.
  void writeTo(llvm::StringRef path, llvm::StringRef contents);
  /// Returns what the command printed.
  std::string run(const Command &command);
  /// Runs `command -o path(name)` and returns that path.
  std::string make(llvm::StringRef name, const Command &command);
  /// Returns the path of a position-independent object file.
  std::string compile(const Command &compiler, const std::string &source);

  /// What all commands so far have printed.
  llvm::StringRef transcript() const { return printed; }

  void fail(const llvm::Twine &message);
  bool failed() const { return !failure.empty(); }
  llvm::Error error() const;

private:
  llvm::SmallString<64> directory;
  std::string printed;
  std::string failure;
};

} // namespace fmath::measure

#endif
