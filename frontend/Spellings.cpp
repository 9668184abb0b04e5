#include "frontend/Spellings.h"

#include "lowering/MathFunctions.h"

#include "llvm/ADT/STLExtras.h"

#include <vector>

using namespace llvm;
using namespace fmathc;

static Spelling spell(StringRef name, Form form, StringRef first,
                      StringRef second = "") {
  return {name, form, findMathFunction(first), findMathFunction(second)};
}

ArrayRef<Spelling> fmathc::spellings() {
  static const std::vector<Spelling> all = {
#define FMATH_FUNCTION(name, ...) spell(#name, Form::Real, #name),
#define FMATH_EXACT(name, ...)                                                 \
  spell(#name, StringRef(#name) == "ldexp" ? Form::Scaling : Form::Real, #name),
#include "lowering/MathFunctions.def"
      spell("nearbyint", Form::Real, "rint"),
      spell("scalbn", Form::Scaling, "ldexp"),
      spell("scalbln", Form::Scaling, "ldexp"),
      spell("lrint", Form::ToInteger, "rint"),
      spell("llrint", Form::ToInteger, "rint"),
      spell("lround", Form::ToInteger, "round"),
      spell("llround", Form::ToInteger, "round"),
      spell("sincos", Form::SineAndCosine, "sincos_sin", "sincos_cos"),
      spell("cabs", Form::Modulus, "hypot"),
      spell("carg", Form::Argument, "atan2"),
      spell("cexp", Form::Exponential, "cexp_real", "cexp_imag"),
  };
  return all;
}

const Spelling *fmathc::findSpelling(StringRef name) {
  const auto *found = find_if(
      spellings(), [&](const Spelling &each) { return each.name == name; });
  return found == spellings().end() ? nullptr : found;
}

std::optional<SpelledFunction> SpelledFunction::named(StringRef name) {
  // "erf" ends in f too, so the double names come first.
  if (const Spelling *spelling = findSpelling(name))
    return SpelledFunction{spelling, false};
  if (name.consume_back("f"))
    if (const Spelling *spelling = findSpelling(name))
      return SpelledFunction{spelling, true};
  return std::nullopt;
}
