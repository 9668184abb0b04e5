// fmathc's own options. All others are Clang's.

#ifndef FMATHC_DRIVER_OPTIONS_H
#define FMATHC_DRIVER_OPTIONS_H

#include "frontend/Permission.h"

#include "llvm/ADT/SmallVector.h"

namespace llvm::opt {
class InputArgList;
} // namespace llvm::opt

namespace fmathc {

enum class Emit : uint8_t { Code, RaisedMlir, OptimizedMlir, C };

struct Options {
  UlpOptions ulp;
  Emit emit = Emit::Code;
  /// Whether -fdenormal-fp-math asks for subnormals in so many words.
  bool keepsSubnormals = false;
  bool isReproducible = false;
  /// What the driver hands on to each `-cc1` job.
  llvm::SmallVector<const char *> forCompiler;

  /// Moves our options out of `arguments`, which lack the program's name.
  /// `visibility` says whether Clang's driver or its compiler reads the rest.
  llvm::Error extractFrom(llvm::SmallVectorImpl<const char *> &arguments,
                          unsigned visibility);

private:
  llvm::Expected<bool> take(const char *argument);
};

/// `arguments` as Clang reads them.
llvm::opt::InputArgList parseAsClang(llvm::ArrayRef<const char *> arguments,
                                     unsigned visibility);

void printOwnOptions(llvm::raw_ostream &stream);

} // namespace fmathc

#endif // FMATHC_DRIVER_OPTIONS_H
