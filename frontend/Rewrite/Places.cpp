#include "frontend/Rewrite/Places.h"

#include "frontend/Pragmas.h"

#include "clang/AST/Expr.h"
#include "clang/Lex/MacroArgs.h"
#include "clang/Lex/Preprocessor.h"

using namespace clang;
using namespace fmathc;

StringRef fmathc::obstacleIn(const FunctionDecl &caller) {
  return caller.isInlined() && caller.isExternallyVisible()
             ? "an inline function that is not static may not call a static one"
             : "";
}

class Places::QuoteFinder : public PPCallbacks {
public:
  explicit QuoteFinder(Places &places) : places(places) {}

  void MacroExpands(const Token &, const MacroDefinition &definition,
                    SourceRange, const MacroArgs *arguments) override {
    if (!arguments)
      return;
    const MacroInfo &macro = *definition.getMacroInfo();
    ArrayRef<Token> body = macro.tokens();
    for (auto [index, token] : llvm::enumerate(body)) {
      int parameter = token.getIdentifierInfo()
                          ? macro.getParameterNum(token.getIdentifierInfo())
                          : -1;
      if (parameter < 0)
        continue;
      const Token *first = arguments->getUnexpArgument(parameter);
      ArrayRef<Token> given(first, MacroArgs::getArgLength(first));
      auto follows = [&](size_t distance, tok::TokenKind kind) {
        return index >= distance && body[index - distance].is(kind);
      };
      if (follows(1, tok::hash))
        quote(given);
      // GNU's `, ## __VA_ARGS__` pastes nothing.
      if (follows(1, tok::hashhash) && !follows(2, tok::comma))
        quote(given.take_front());
    }
  }

private:
  void quote(ArrayRef<Token> tokens) {
    const SourceManager &sources = places.preprocessor.getSourceManager();
    for (const Token &token : tokens) {
      places.quoted.insert(sources.getSpellingLoc(token.getLocation()));
      places.quoted.insert(places.textOf(token.getLocation()).getBegin());
    }
  }

  Places &places;
};

Places::Places(Preprocessor &preprocessor) : preprocessor(preprocessor) {
  preprocessor.addPPCallbacks(std::make_unique<QuoteFinder>(*this));
}

CharSourceRange Places::textOf(SourceRange tokens) const {
  const SourceManager &sources = preprocessor.getSourceManager();
  CharSourceRange text =
      Lexer::makeFileCharRange(CharSourceRange::getTokenRange(tokens), sources,
                               preprocessor.getLangOpts());
  return text.isValid() && sources.isWrittenInMainFile(text.getBegin())
             ? text
             : CharSourceRange();
}

static SourceLocation writtenName(const DeclRefExpr &name,
                                  const SourceManager &sources) {
  const IdentifierInfo *identifier = name.getDecl()->getIdentifier();
  if (identifier && identifier->getName().starts_with(typeGenericPrefix))
    return name.getLocation().isMacroID()
               ? sources.getImmediateExpansionRange(name.getLocation())
                     .getBegin()
               : name.getLocation();
  return name.getLocation();
}

SmallVector<CharSourceRange, 2>
Places::candidatesFor(const DeclRefExpr &name) const {
  const SourceManager &sources = preprocessor.getSourceManager();
  SourceLocation token = writtenName(name, sources);
  return {textOf(token), textOf(sources.getSpellingLoc(token))};
}

void Places::note(const DeclRefExpr &reference) {
  if (reference.getLocation().isInvalid())
    return;
  // A name outside of macros has one use, so there is nothing to count.
  if (reference.getLocation().isMacroID())
    for (CharSourceRange text : candidatesFor(reference))
      if (text.isValid())
        expansions[text.getBegin()].insert(&reference);
}

CharSourceRange Places::placeOf(const DeclRefExpr &name) const {
  if (name.getLocation().isFileID())
    return textOf(name.getLocation());
  const SourceManager &sources = preprocessor.getSourceManager();
  for (CharSourceRange text : candidatesFor(name)) {
    // Without its parenthesis, a macro may use a name for anything.
    Token next;
    if (text.isValid() &&
        !Lexer::getRawToken(text.getEnd(), next, sources,
                            preprocessor.getLangOpts(),
                            /*IgnoreWhiteSpace=*/true) &&
        next.is(tok::l_paren))
      return text;
  }
  return {};
}
