// The range of an expression in the source, over all its copies.
//
// The ranges that the passes see will not do: LLVM merges and moves operations,
// and a line of source must suit every copy of it. A probe is a call with a
// side effect, so it survives wherever its expression can run.

#ifndef FMATHC_FRONTEND_REWRITE_PROBES_H
#define FMATHC_FRONTEND_REWRITE_PROBES_H

#include "lowering/Analysis/Range.h"

namespace clang {
class ASTContext;
class Expr;
} // namespace clang
namespace llvm {
class Module;
} // namespace llvm

namespace fmathc {

using Probe = size_t;

class Probes {
public:
  explicit Probes(clang::ASTContext &context) : context(context) {}

  Probe create();

  /// `value`, by way of `probe`. One probe may watch several values of a type.
  clang::Expr *watch(Probe probe, clang::Expr *value);

  /// Simplifies and analyzes the code that Clang generated from the AST.
  void measure(llvm::Module &module, mlir::MLIRContext &mlirContext);

  /// Neither a float's nor an integer's if the probe is never reached.
  Range rangeOf(Probe probe) const { return ranges[probe].value_or(Range()); }

private:
  clang::ASTContext &context;
  std::vector<std::optional<Range>> ranges;
  unsigned watched = 0;
};

} // namespace fmathc

#endif // FMATHC_FRONTEND_REWRITE_PROBES_H
