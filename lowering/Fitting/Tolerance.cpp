#include "lowering/Fitting/Tolerance.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/raw_ostream.h"

#include <bit>
#include <cfloat>

using namespace llvm;
using namespace fmathc;

std::string Tolerance::spelling() const {
  return utohexstr(std::bit_cast<uint64_t>(absolute)) + "_" +
         utohexstr(std::bit_cast<uint64_t>(relative));
}

std::optional<Tolerance> Tolerance::parse(StringRef spelling) {
  auto [first, second] = spelling.split('_');
  uint64_t absolute = 0, relative = 0;
  if (first.getAsInteger(16, absolute) || second.getAsInteger(16, relative))
    return std::nullopt;
  return Tolerance{std::bit_cast<double>(absolute),
                   std::bit_cast<double>(relative)};
}

std::string Tolerance::describe(double share) const {
  std::string text;
  raw_string_ostream out(text);
  ListSeparator comma;
  if (absolute > 0)
    out << comma << format("abs = %.3g", absolute * share);
  if (relative > 0)
    out << comma << format("rel = %.3g", relative * share);
  return text;
}

double Tolerance::allowed(double size, bool isFloat) const {
  // No relative bound holds where results underflow.
  double underflow = relative == 0 ? 0 : isFloat ? FLT_MIN : DBL_MIN;
  return std::max({absolute, relative * size, underflow});
}
