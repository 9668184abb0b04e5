#include "frontend/Rewrite/Helpers.h"

#include "clang/AST/Decl.h"
#include "clang/AST/Stmt.h"

using namespace clang;

static bool hasLoop(const Stmt *code) {
  return code && (isa<ForStmt, WhileStmt, DoStmt>(code) ||
                  llvm::any_of(code->children(), hasLoop));
}

void fmathc::keepHelperInline(const FunctionDecl &function, Edits &edits) {
  constexpr llvm::StringLiteral keyword = "static";
  SourceLocation start = function.getBeginLoc();
  // An attribute may speak of inlining, also in ways that only GCC knows.
  if (function.isInlined() || function.hasAttrs() || start.isMacroID() ||
      function.getEndLoc().isMacroID() || hasLoop(function.getBody()))
    return;
  CharSourceRange first = CharSourceRange::getTokenRange(start);
  CharSourceRange whole =
      CharSourceRange::getTokenRange(function.getSourceRange());
  if (edits.original(first) == keyword &&
      !edits.original(whole).contains("__attribute") &&
      edits.edited(whole) != edits.original(whole))
    edits.replace(first, "static inline");
}
