// What the command line permits, and the bounds that it and the pragma take.

#ifndef FMATHC_FRONTEND_PERMISSION_H
#define FMATHC_FRONTEND_PERMISSION_H

#include "frontend/Spellings.h"
#include "lowering/MathFunctions.h"

#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Error.h"

namespace fmathc {

/// The N of `ulp(N)`, or `off`.
struct Bound {
  /// Empty for `off`.
  std::optional<double> ulp;

  static std::optional<Bound> parse(llvm::StringRef text);
  std::string spelling() const { return ulp ? formatUlp(*ulp) : "off"; }

  /// What `parse` accepts, for error messages.
  static constexpr llvm::StringLiteral accepted =
      "a number of at least 1, such as 3.5, or 'off'";
};

/// The sum of the -fmath-ulp options. For each function, the last one wins.
class UlpOptions {
public:
  /// Takes the `N[:fn,...]` of one more option.
  llvm::Error add(llvm::StringRef value);

  std::optional<Bound> boundFor(SpelledFunction function) const;

  bool permitsAny() const;

  /// Equal for options that permit the same.
  std::string summary() const;

  /// For the calls that nothing else speaks of.
  std::optional<double> fallback;

private:
  llvm::StringMap<Bound> bounds;
};

} // namespace fmathc

#endif // FMATHC_FRONTEND_PERMISSION_H
