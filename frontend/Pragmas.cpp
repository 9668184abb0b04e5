#include "frontend/Pragmas.h"

#include "clang/Lex/Preprocessor.h"

#include <cmath>

using namespace clang;
using namespace fmathc;

/// A precompiled header keeps its macros, so one of them carries our state:
/// the options, then the pragmas in force, each as the name of an identifier.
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

std::optional<Tolerance> Pragmas::toleranceAt(SourceLocation token) const {
  auto found = toleranceOfToken.find(token);
  if (found == toleranceOfToken.end())
    return std::nullopt;
  return found->second;
}

void Pragmas::watch(const Token &token) {
  start();
  if (const std::optional<Tolerance> &tolerance = scopes.back().tolerance;
      tolerance && token.getLocation().isValid())
    toleranceOfToken[token.getLocation()] = *tolerance;
  if (token.is(tok::l_brace)) {
    scopes.push_back(scopes.back());
  } else if (token.is(tok::r_brace) && scopes.size() > 1) {
    scopes.pop_back();
  } else if (const std::optional<Bound> &bound = scopes.back().bound;
             bound && token.is(tok::identifier)) {
    const IdentifierInfo &name = *token.getIdentifierInfo();
    if (name.getBuiltinID() || SpelledFunction::named(name.getName()) ||
        name.getName().starts_with(typeGenericPrefix))
      boundOfName[token.getLocation()] = *bound;
  }
}

/// Each function that returns false has reported an error.
class Pragmas::Parser {
public:
  Parser(Preprocessor &preprocessor, Token &token)
      : preprocessor(preprocessor), token(token) {}

  bool parse(Scope &scope) {
    bool isFit = next() == "fit";
    if (!isFit && spelling != "ulp")
      return expected("'ulp' or 'fit'");
    if (next() != "(")
      return expected("'('");
    if (!(isFit ? parseTolerance(scope.tolerance) : parseBound(scope.bound)))
      return false;
    if (spelling != ")")
      return expected("')'");
    next();
    return token.is(tok::eod) || expected("the end of the line");
  }

private:
  /// Macros are not expanded, because -E leaves them as they are here.
  StringRef next() {
    preprocessor.LexUnexpandedToken(token);
    return spelling = preprocessor.getSpelling(token);
  }

  bool expected(StringRef what) {
    preprocessor.Diag(token, preprocessor.getDiagnostics().getCustomDiagID(
                                 DiagnosticsEngine::Error,
                                 "expected %0 in '#pragma fmath'; the forms "
                                 "are 'ulp(N)', 'fit(abs = E, rel = E)' with "
                                 "either bound or both, 'ulp(off)' and "
                                 "'fit(off)'"))
        << what;
    return false;
  }

  bool parseBound(std::optional<Bound> &bound) {
    bound = Bound::parse(next());
    if (!bound)
      return expected(Bound::accepted);
    next();
    return true;
  }

  bool parseTolerance(std::optional<Tolerance> &tolerance) {
    tolerance.reset();
    if (next() == "off") {
      next();
      return true;
    }
    for (tolerance.emplace();; next()) {
      double &bound =
          spelling == "abs" ? tolerance->absolute : tolerance->relative;
      if ((spelling != "abs" && spelling != "rel") || bound != 0)
        return expected("'abs' or 'rel', each at most once,");
      if (next() != "=")
        return expected("'='");
      if (next().getAsDouble(bound) || !std::isnormal(bound))
        return expected("a positive number without a suffix, such as 1e-5,");
      if (next() != ",")
        return true;
    }
  }

  Preprocessor &preprocessor;
  Token &token;
  std::string spelling;
};

void Pragmas::HandlePragma(Preprocessor &, PragmaIntroducer, Token &token) {
  start();
  if (Scope scope = scopes.back(); Parser(preprocessor, token).parse(scope))
    scopes.back() = scope;
}

void Pragmas::start() {
  if (!scopes.empty())
    return;
  scopes.emplace_back();
  const MacroInfo *state =
      preprocessor.getMacroInfo(preprocessor.getIdentifierInfo(stateMacro));
  if (!state || state->getNumTokens() != 3)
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
  scopes.back() = {Bound::parse(field(1)), Tolerance::parse(field(2))};
}

void Pragmas::saveInPrecompiledHeader() {
  start();
  SourceManager &sources = preprocessor.getSourceManager();
  SourceLocation end = sources.getLocForEndOfFile(sources.getMainFileID());
  const auto &[bound, tolerance] = scopes.front();
  SmallVector<Token, 3> fields;
  for (const std::string &text : {optionsTag.str() + options.summary(),
                                  bound ? bound->spelling() : "none",
                                  tolerance ? tolerance->spelling() : "none"}) {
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
