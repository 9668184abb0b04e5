#ifndef FMATHC_FRONTEND_PRAGMAS_H
#define FMATHC_FRONTEND_PRAGMAS_H

#include "frontend/Permission.h"

#include "clang/Lex/Pragma.h"
#include "llvm/ADT/DenseMap.h"

namespace fmathc {

/// Reads `#pragma fmath`, and knows which one governs each math function's
/// name in the source. It follows the braces as the parser receives them, so
/// scopes hold through macros and `_Pragma`.
class Pragmas : public clang::PragmaHandler {
public:
  /// The preprocessor owns the result.
  static Pragmas &install(clang::Preprocessor &preprocessor,
                          const UlpOptions &options);

  std::optional<Bound> boundAt(clang::SourceLocation name) const;

  /// Stores the state at the end of a header that is being precompiled.
  void saveInPrecompiledHeader();

private:
  Pragmas(clang::Preprocessor &preprocessor, const UlpOptions &options)
      : PragmaHandler("fmath"), preprocessor(preprocessor), options(options) {}

  void HandlePragma(clang::Preprocessor &, clang::PragmaIntroducer,
                    clang::Token &token) override;
  void watch(const clang::Token &token);
  void start();

  clang::Preprocessor &preprocessor;
  const UlpOptions &options;
  /// The pragma in force in the file and in each open block; empty until the
  /// first token.
  llvm::SmallVector<std::optional<Bound>> scopes;
  llvm::DenseMap<clang::SourceLocation, Bound> boundOfName;
};

/// Clang's tgmath.h turns exp(x) into a call to an overload of __tg_exp.
constexpr llvm::StringLiteral typeGenericPrefix = "__tg_";

} // namespace fmathc

#endif // FMATHC_FRONTEND_PRAGMAS_H
