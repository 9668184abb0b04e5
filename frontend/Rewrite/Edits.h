// The changes to the main file, and the remarks about them.

#ifndef FMATHC_FRONTEND_REWRITE_EDITS_H
#define FMATHC_FRONTEND_REWRITE_EDITS_H

#include "clang/Rewrite/Core/Rewriter.h"

namespace clang {
class CompilerInstance;
} // namespace clang

namespace fmathc {

class Edits {
public:
  explicit Edits(clang::CompilerInstance &compiler);

  llvm::StringRef original() const;
  llvm::StringRef original(clang::CharSourceRange text) const;

  /// With the edits so far.
  std::string edited(clang::CharSourceRange text) const;

  void replace(clang::CharSourceRange text, llvm::StringRef with);
  /// Of two calls for nested texts, the one for the outer text comes first.
  void surround(clang::CharSourceRange text, llvm::StringRef before,
                llvm::StringRef after);
  /// The same, but around all earlier edits of `text`.
  void enclose(clang::CharSourceRange text, llvm::StringRef before,
               llvm::StringRef after);

  /// From now on `text` is never evaluated, but a copy of `spared` is.
  void retire(clang::CharSourceRange text, clang::CharSourceRange spared = {});
  /// Whether an edit of `text` would touch retired code.
  bool isRetired(clang::CharSourceRange text) const;

  void passed(clang::SourceLocation where, llvm::StringRef pass,
              const llvm::Twine &message) const;
  void missed(clang::SourceLocation where, llvm::StringRef pass,
              const llvm::Twine &message) const;

  /// The file. If it has changed, `prelude` follows its opening comments.
  std::string finish(llvm::StringRef prelude);

private:
  std::string separated(clang::SourceLocation where,
                        llvm::StringRef text) const;

  clang::CompilerInstance &compiler;
  clang::Rewriter rewriter;
  std::vector<std::pair<clang::CharSourceRange, clang::CharSourceRange>>
      retired;
};

} // namespace fmathc

#endif // FMATHC_FRONTEND_REWRITE_EDITS_H
