#include "frontend/Pragmas.h"

#include "clang/Lex/Preprocessor.h"

using namespace clang;
using namespace fmathc;

/// A precompiled header keeps its macros, so one of them carries our state:
/// the options, then the pragma in force, each as the name of an identifier.
static constexpr llvm::StringLiteral stateMacro = "__fmathc_header_state";
static constexpr llvm::StringLiteral optionsTag = "-fmath-ulp ";

Pragmas &Pragmas::install(Preprocessor &preprocessor,
                          const UlpOptions &options) {
  // Not through PragmaHandlerRegistry: -E would then delete the pragma.
  auto *pragmas = new Pragmas(preprocessor, options);
  preprocessor.AddPragmaHandler(pragmas);
  preprocessor.setTokenWatcher(
      [pragmas](const Token &token) { pragmas->watch(token); });
  return *pragmas;
}

std::optional<Bound> Pragmas::boundAt(SourceLocation name) const {
  auto found = boundOfName.find(name);
  if (found == boundOfName.end())
    return std::nullopt;
  return found->second;
}

void Pragmas::watch(const Token &token) {
  start();
  if (token.is(tok::l_brace)) {
    scopes.push_back(scopes.back());
  } else if (token.is(tok::r_brace) && scopes.size() > 1) {
    scopes.pop_back();
  } else if (const std::optional<Bound> &bound = scopes.back();
             bound && token.is(tok::identifier)) {
    const IdentifierInfo &name = *token.getIdentifierInfo();
    if (name.getBuiltinID() || SpelledFunction::named(name.getName()) ||
        name.getName().starts_with(typeGenericPrefix))
      boundOfName[token.getLocation()] = *bound;
  }
}

void Pragmas::HandlePragma(Preprocessor &, PragmaIntroducer, Token &token) {
  start();
  // Macros are not expanded, because -E leaves them as they are here.
  auto next = [&] {
    preprocessor.LexUnexpandedToken(token);
    return preprocessor.getSpelling(token);
  };
  auto expected = [&](StringRef what) {
    preprocessor.Diag(token, preprocessor.getDiagnostics().getCustomDiagID(
                                 DiagnosticsEngine::Error,
                                 "expected %0 in '#pragma fmath'; the forms "
                                 "are 'ulp(N)' and 'ulp(off)'"))
        << what;
  };

  if (next() != "ulp")
    return expected("'ulp'");
  if (next() != "(")
    return expected("'('");
  std::optional<Bound> bound = Bound::parse(next());
  if (!bound)
    return expected(Bound::accepted);
  if (next() != ")")
    return expected("')'");
  next();
  if (token.isNot(tok::eod))
    return expected("the end of the line");
  scopes.back() = bound;
}

void Pragmas::start() {
  if (!scopes.empty())
    return;
  scopes.emplace_back();
  const MacroInfo *state =
      preprocessor.getMacroInfo(preprocessor.getIdentifierInfo(stateMacro));
  if (!state || state->getNumTokens() != 2)
    return;
  auto field = [&](unsigned index) {
    const IdentifierInfo *text =
        state->getReplacementToken(index).getIdentifierInfo();
    return text ? text->getName() : "";
  };
  if (field(0) != optionsTag.str() + options.summary())
    preprocessor.Diag(SourceLocation(),
                      preprocessor.getDiagnostics().getCustomDiagID(
                          DiagnosticsEngine::Error,
                          "the precompiled header was built with other "
                          "-fmath-ulp options; build it again with these"));
  scopes.back() = Bound::parse(field(1));
}

void Pragmas::saveInPrecompiledHeader() {
  start();
  SourceManager &sources = preprocessor.getSourceManager();
  SourceLocation end = sources.getLocForEndOfFile(sources.getMainFileID());
  const std::optional<Bound> &bound = scopes.front();
  SmallVector<Token, 2> fields;
  for (const std::string &text : {optionsTag.str() + options.summary(),
                                  bound ? bound->spelling() : "none"}) {
    Token &field = fields.emplace_back();
    field.startToken();
    field.setKind(tok::identifier);
    field.setLocation(end);
    field.setIdentifierInfo(preprocessor.getIdentifierInfo(text));
  }
  MacroInfo *state = preprocessor.AllocateMacroInfo(end);
  state->setTokens(fields, preprocessor.getPreprocessorAllocator());
  preprocessor.appendDefMacroDirective(
      preprocessor.getIdentifierInfo(stateMacro), state);
}
