#include "frontend/Permission.h"

#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"

#include <cmath>

using namespace llvm;
using namespace fmathc;

std::optional<Bound> Bound::parse(StringRef text) {
  if (text == "off")
    return Bound{};
  double ulp = 0;
  if (text.getAsDouble(ulp) || !std::isfinite(ulp) || ulp < 1)
    return std::nullopt;
  return Bound{ulp};
}

static SmallVector<StringRef> allNames() {
  return map_to_vector(spellings(), std::mem_fn(&Spelling::name));
}

Error UlpOptions::add(StringRef value) {
  auto [number, list] = value.split(':');
  std::optional<Bound> bound = Bound::parse(number);
  if (!bound)
    return createStringError("the bound must be " + Bound::accepted);

  SmallVector<StringRef> names;
  if (value.contains(':'))
    list.split(names, ',');
  else
    names = allNames();
  for (StringRef name : names) {
    std::optional<SpelledFunction> function = SpelledFunction::named(name);
    if (!function)
      return createStringError(
          "unknown function '" + name + "'; the functions are " +
          join(allNames(), ", ") + ", each also with the suffix f");
    // A name without the suffix covers both types, as in tgmath.h.
    bounds[name] = *bound;
    bounds[SpelledFunction{function->spelling, true}.name()] = *bound;
  }
  return Error::success();
}

std::optional<Bound> UlpOptions::boundFor(SpelledFunction function) const {
  auto found = bounds.find(function.name());
  if (found == bounds.end())
    return std::nullopt;
  return found->second;
}

bool UlpOptions::permitsAny() const {
  return fallback || any_of(bounds, [](const auto &entry) {
           return entry.getValue().ulp.has_value();
         });
}

std::string UlpOptions::summary() const {
  SmallVector<std::string> entries;
  for (const auto &entry : bounds)
    entries.push_back(entry.getKey().str() + "=" + entry.getValue().spelling());
  sort(entries);
  if (fallback)
    entries.push_back(formatUlp(*fallback));
  return join(entries, ",");
}
