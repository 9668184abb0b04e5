#ifndef FMATHC_FRONTEND_MARKFITS_H
#define FMATHC_FRONTEND_MARKFITS_H

namespace clang {
class FunctionDecl;
} // namespace clang

namespace fmathc {

class Pragmas;

/// Passes each float or double result that `function` computes under
/// `#pragma fmath fit` through a mark. Returns whether there was any.
bool markFits(clang::FunctionDecl &function, const Pragmas &pragmas);

} // namespace fmathc

#endif // FMATHC_FRONTEND_MARKFITS_H
