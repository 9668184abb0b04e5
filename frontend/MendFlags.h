#ifndef FMATHC_FRONTEND_MENDFLAGS_H
#define FMATHC_FRONTEND_MENDFLAGS_H

namespace clang {
class FunctionDecl;
} // namespace clang

namespace fmathc {

/// Clang's code generator gives negations, ?:, calls and some complex
/// operations the command line's fast-math flags, whatever pragma is in force.
/// It does take the flags of a cast for all that is inside it, so this puts
/// such code inside casts. Returns whether any pragma changed the flags.
bool mendFlags(clang::FunctionDecl &function);

} // namespace fmathc

#endif // FMATHC_FRONTEND_MENDFLAGS_H
