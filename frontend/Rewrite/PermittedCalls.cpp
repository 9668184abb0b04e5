#include "frontend/Rewrite/PermittedCalls.h"

#include "lowering/C/Prelude.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/Expr.h"
#include "llvm/Support/FormatVariadic.h"

using namespace clang;
using namespace fmathc;

static constexpr llvm::StringLiteral pass = "fmath-approx";

void PermittedCalls::keep(SourceLocation where, SpelledFunction function,
                          const Twine &reason) const {
  edits.missed(where, pass, function.name() + " stays a libm call: " + reason);
}

static StringRef obstacleInC(const MathCall &call, const FunctionDecl &caller) {
  if (call.isHalf() || call.expr->getType()->isVectorType())
    return "its type is not in ISO C";
  if (call.function.spelling->form == Form::ToInteger)
    return "a cast in its place would be undefined out of range";
  return obstacleIn(caller);
}

static bool isWidenedFloat(const Expr *value) {
  const auto *cast = dyn_cast<CastExpr>(value->IgnoreParens());
  return cast && cast->getSubExpr()->getType()->isFloat32Type();
}

void PermittedCalls::add(const MathCall &call, const FunctionDecl &caller,
                         double ulp, StringRef obstacle, bool mayNarrow) {
  CharSourceRange text = places.placeOf(*call.name);
  if (obstacle.empty())
    obstacle = obstacleInC(call, caller);
  if (obstacle.empty() && text.isInvalid())
    obstacle = "its name is written in a header, or handed to a macro";
  if (!obstacle.empty())
    return keep(call.name->getLocation(), call.function, obstacle);

  const Spelling &spelling = *call.function.spelling;
  Site &site =
      sites.insert({text.getBegin(), {text, call.function, ulp}}).first->second;
  site.isUniform &=
      site.ulp == ulp && site.function.name() == call.function.name();
  site.narrows &= mayNarrow && spelling.form == Form::Real &&
                  llvm::all_of(call.expr->arguments(), isWidenedFloat);
  if (!site.names.insert(call.name).second || !site.isUniform ||
      (spelling.form != Form::Real && spelling.form != Form::SineAndCosine))
    return;
  for (unsigned index : llvm::seq(spelling.first->arity)) {
    if (index == site.arguments.size())
      site.arguments.push_back(probes.create());
    call.expr->setArg(
        index, probes.watch(site.arguments[index], call.expr->getArg(index)));
  }
}

/// The function {1} on the type {0}, in terms of the kernels {2} and {3}.
static const char *adapterOf(Form form) {
  switch (form) {
  case Form::Scaling:
    return R"({0} {1}({0} x, long n) {{
  return {2}(x, ({0})n);
})";
  case Form::SineAndCosine:
    return R"(void {1}({0} x, {0} *sine, {0} *cosine) {{
  *sine = {2}(x);
  *cosine = {3}(x);
})";
  case Form::Modulus:
  case Form::Argument:
    return R"({0} {1}({0} _Complex z) {{
  union {{ {0} _Complex whole; {0} parts[2]; } both;
  both.whole = z;
  return {2}(both.parts[1], both.parts[0]);
})";
  case Form::Exponential:
    return R"({0} _Complex {1}({0} _Complex z) {{
  union {{ {0} _Complex whole; {0} parts[2]; } in, out;
  in.whole = z;
  out.parts[0] = {2}(in.parts[0], in.parts[1]);
  out.parts[1] = {3}(in.parts[0], in.parts[1]);
  return out.whole;
})";
  case Form::Real:
  case Form::ToInteger:
    return nullptr;
  }
  llvm_unreachable("unknown form");
}

static std::optional<Prelude::Function> define(SpelledFunction function,
                                               double ulp,
                                               ArrayRef<Range> ranges,
                                               Prelude &prelude) {
  const Spelling &spelling = *function.spelling;
  auto kernelOf = [&](const MathFunction *math) {
    return prelude.addKernel({math, function.isFloat}, ulp, ranges);
  };
  std::optional<Prelude::Function> first = kernelOf(spelling.first);
  const char *adapter = adapterOf(spelling.form);
  if (!first || !adapter)
    return first;
  std::optional<Prelude::Function> second =
      spelling.second ? kernelOf(spelling.second) : first;
  if (!second)
    return std::nullopt;
  std::string name = preludePrefix.str() + function.name() + "_by_" +
                     first->name.substr(preludePrefix.size());
  prelude.add(name, [&] {
    std::string text = "FMATHC_INLINE " +
                       llvm::formatv(/*Validate=*/false, adapter,
                                     function.isFloat ? "float" : "double",
                                     name, first->name, second->name)
                           .str() +
                       "\n";
    // A portable file has its complex calls under a like condition.
    return StringRef(adapter).contains("_Complex")
               ? "#if !defined __STDC_NO_COMPLEX__ && !defined __TINYC__\n" +
                     text + "#endif\n"
               : text;
  });
  return Prelude::Function{name, std::max(first->ulp, second->ulp),
                           first->domain};
}

void PermittedCalls::rewrite(const Site &site, Prelude &prelude) {
  SourceLocation where = site.text.getBegin();
  if (!site.isUniform || places.countExpansions(where) > site.names.size())
    return keep(where, site.function,
                "the uses of this macro differ in permission or in type");
  if (places.isQuoted(where))
    return keep(where, site.function, "a macro quotes or pastes this text");

  auto ranges = llvm::map_to_vector(
      site.arguments, [&](Probe probe) { return probes.rangeOf(probe); });
  if (llvm::any_of(ranges, [](const Range &range) {
        return !range.isFloat() || range.isEmpty();
      }))
    ranges.clear();
  bool isExact = site.function.spelling->first->isExact();
  SpelledFunction computed = site.function;
  computed.isFloat |= site.narrows && !isExact;
  std::optional<Prelude::Function> defined =
      define(computed, site.ulp, ranges, prelude);
  if (!defined)
    return keep(where, site.function,
                "some targets have no kernel within " + formatUlp(site.ulp) +
                    " ULP");
  edits.replace(site.text, defined->name);
  std::string how =
      isExact ? "exact inline code"
              : "inline code within " + formatUlp(defined->ulp) + " ULP";
  if (!defined->domain.empty())
    how += ", cut to the range " + defined->domain;
  edits.passed(where, pass, site.function.name() + " replaced by " + how);
}

void PermittedCalls::rewrite(Prelude &prelude) {
  for (const auto &[where, site] : sites)
    if (!edits.isRetired(site.text))
      rewrite(site, prelude);
}
