// The functions of C that lead to kernels.

#ifndef FMATHC_FRONTEND_SPELLINGS_H
#define FMATHC_FRONTEND_SPELLINGS_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

#include <optional>
#include <string>

namespace fmathc {

struct MathFunction;

/// A prototype, in terms of a real type T.
enum class Form : uint8_t {
  Real,          // T (T) or T (T, T)
  Scaling,       // T (T, integer)
  ToInteger,     // integer (T)
  SineAndCosine, // void (T, T *, T *)
  Modulus,       // T (complex T)
  Argument,      // T (complex T)
  Exponential,   // complex T (complex T)
};

struct Spelling {
  /// Of the double function.
  llvm::StringRef name;
  Form form;
  /// What computes the result, or each of the two.
  const MathFunction *first, *second;
};

llvm::ArrayRef<Spelling> spellings();
const Spelling *findSpelling(llvm::StringRef name);

/// The float or the double version of a function, such as sincosf or sincos.
struct SpelledFunction {
  const Spelling *spelling;
  bool isFloat;

  static std::optional<SpelledFunction> named(llvm::StringRef name);
  std::string name() const {
    return spelling->name.str() + (isFloat ? "f" : "");
  }
};

} // namespace fmathc

#endif // FMATHC_FRONTEND_SPELLINGS_H
