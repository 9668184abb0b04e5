#include "frontend/Rewrite/Edits.h"

#include "clang/Basic/CharInfo.h"
#include "clang/Basic/DiagnosticFrontend.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Lex/Lexer.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;
using namespace fmathc;

Edits::Edits(CompilerInstance &compiler)
    : compiler(compiler),
      rewriter(compiler.getSourceManager(), compiler.getLangOpts()) {}

StringRef Edits::original() const {
  const SourceManager &sources = compiler.getSourceManager();
  return sources.getBufferData(sources.getMainFileID());
}

StringRef Edits::original(CharSourceRange text) const {
  return Lexer::getSourceText(text, compiler.getSourceManager(),
                              compiler.getLangOpts());
}

std::string Edits::edited(CharSourceRange text) const {
  return rewriter.getRewrittenText(text);
}

/// As in `return(x < 0) ? -x : x`, a new name may not touch a keyword.
std::string Edits::separated(SourceLocation where, StringRef text) const {
  StringRef before =
      original().take_front(compiler.getSourceManager().getFileOffset(where));
  bool touches = !before.empty() && isAsciiIdentifierContinue(before.back());
  return (touches ? " " : "") + text.str();
}

void Edits::replace(CharSourceRange text, StringRef with) {
  rewriter.ReplaceText(text.getBegin(), original(text).size(),
                       separated(text.getBegin(), with));
}

void Edits::surround(CharSourceRange text, StringRef before, StringRef after) {
  rewriter.InsertTextAfter(text.getBegin(), before);
  rewriter.InsertTextBefore(text.getEnd(), after);
}

void Edits::enclose(CharSourceRange text, StringRef before, StringRef after) {
  rewriter.InsertTextBefore(text.getBegin(), before);
  rewriter.InsertTextAfter(text.getEnd(), after);
}

void Edits::retire(CharSourceRange text, CharSourceRange spared) {
  retired.emplace_back(text, spared);
}

bool Edits::isRetired(CharSourceRange text) const {
  return llvm::any_of(retired, [&](const auto &entry) {
    const auto &[whole, spared] = entry;
    return whole.getBegin() < text.getEnd() &&
           text.getBegin() < whole.getEnd() &&
           !(spared.isValid() && spared.getBegin() <= text.getBegin() &&
             text.getEnd() <= spared.getEnd());
  });
}

void Edits::passed(SourceLocation where, StringRef pass,
                   const Twine &message) const {
  if (compiler.getCodeGenOpts().OptimizationRemark.patternMatches(pass))
    compiler.getDiagnostics().Report(
        where, diag::remark_fe_backend_optimization_remark)
        << AddFlagValue(pass) << message.str();
}

void Edits::missed(SourceLocation where, StringRef pass,
                   const Twine &message) const {
  if (compiler.getCodeGenOpts().OptimizationRemarkMissed.patternMatches(pass))
    compiler.getDiagnostics().Report(
        where, diag::remark_fe_backend_optimization_remark_missed)
        << AddFlagValue(pass) << message.str();
}

std::string Edits::finish(StringRef prelude) {
  const SourceManager &sources = compiler.getSourceManager();
  FileID file = sources.getMainFileID();
  const llvm::RewriteBuffer *buffer = rewriter.getRewriteBufferFor(file);
  if (!buffer)
    return original().str();

  Token first;
  Lexer(file, sources.getBufferOrFake(file), sources, compiler.getLangOpts())
      .LexFromRawLexer(first);
  SourceLocation start = first.getLocation();
  // __LINE__ and the other compiler's messages stay as they were.
  std::string text = (sources.getSpellingColumnNumber(start) == 1 ? "" : "\n") +
                     prelude.str() + "#line " +
                     std::to_string(sources.getSpellingLineNumber(start)) +
                     "\n";
  bool hasCrLf = original().split('\n').first.ends_with("\r");
  rewriter.InsertTextBefore(
      start, llvm::join(llvm::split(text, '\n'), hasCrLf ? "\r\n" : "\n"));
  return {buffer->begin(), buffer->end()};
}
