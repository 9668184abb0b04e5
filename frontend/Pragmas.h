#ifndef FMATHC_FRONTEND_PRAGMAS_H
#define FMATHC_FRONTEND_PRAGMAS_H

#include "frontend/Permission.h"
#include "lowering/Fitting/Tolerance.h"

#include "clang/Lex/Pragma.h"
#include "llvm/ADT/DenseMap.h"

namespace fmathc {

/// Reads `#pragma fmath`, and knows which ones govern each token. It follows
/// the braces as the parser receives them, so scopes hold through macros and
/// `_Pragma`.
class Pragmas : public clang::PragmaHandler {
public:
  /// The preprocessor owns the result.
  static Pragmas &install(clang::Preprocessor &preprocessor,
                          const UlpOptions &options);

  std::optional<Bound> boundAt(clang::SourceLocation name) const;
  std::optional<Tolerance> toleranceAt(clang::SourceLocation token) const;
  bool permitsAnyFit() const { return !toleranceOfToken.empty(); }

  /// Stores the state at the end of a header that is being precompiled.
  void saveInPrecompiledHeader();

private:
  struct Scope {
    std::optional<Bound> bound;
    std::optional<Tolerance> tolerance;
  };
  class Parser;

  Pragmas(clang::Preprocessor &preprocessor, const UlpOptions &options)
      : PragmaHandler("fmath"), preprocessor(preprocessor), options(options) {}

  void HandlePragma(clang::Preprocessor &, clang::PragmaIntroducer,
                    clang::Token &token) override;
  void watch(const clang::Token &token);
  void start();

  clang::Preprocessor &preprocessor;
  const UlpOptions &options;
  /// The pragmas in force in the file and in each open block; empty until the
  /// first token.
  llvm::SmallVector<Scope> scopes;
  llvm::DenseMap<clang::SourceLocation, Bound> boundOfName;
  llvm::DenseMap<clang::SourceLocation, Tolerance> toleranceOfToken;
};

/// Clang's tgmath.h turns exp(x) into a call to an overload of __tg_exp.
constexpr llvm::StringLiteral typeGenericPrefix = "__tg_";

} // namespace fmathc

#endif // FMATHC_FRONTEND_PRAGMAS_H
