#ifndef FMATHC_LOWERING_FITTING_TOLERANCE_H
#define FMATHC_LOWERING_FITTING_TOLERANCE_H

#include "llvm/ADT/StringRef.h"

#include <optional>
#include <string>

namespace fmathc {

/// What `#pragma fmath fit` permits. Either bound suffices; zero is none.
struct Tolerance {
  double absolute = 0, relative = 0;

  /// One word that `parse` turns back into the same numbers.
  std::string spelling() const;
  static std::optional<Tolerance> parse(llvm::StringRef spelling);

  /// As in the pragma, with each bound multiplied by `share`.
  std::string describe(double share = 1) const;

  /// The error that an exact result of this size may have.
  double allowed(double size, bool isFloat) const;

  bool operator==(const Tolerance &) const = default;
};

} // namespace fmathc

#endif // FMATHC_LOWERING_FITTING_TOLERANCE_H
