// The range of an expression in the source, over all its copies.
//
// The ranges that the passes see will not do: LLVM merges and moves operations,
// and a line of source must suit every copy of it. A probe is a call with a
// side effect, so it survives wherever its expression can run.

#ifndef FMATHC_FRONTEND_REWRITE_PROBES_H
#define FMATHC_FRONTEND_REWRITE_PROBES_H

#include "lowering/Analysis/Range.h"

#include "llvm/IR/ValueHandle.h"

namespace clang {
class ASTContext;
class Expr;
} // namespace clang
namespace llvm {
class Function;
class Module;
} // namespace llvm

namespace fmathc {

using Probe = size_t;

/// One copy of a probe that has companions.
struct Sighting {
  llvm::Function *function;
  llvm::WeakVH value;
  /// What each companion has just seen. Poison if it may not have run.
  llvm::SmallVector<llvm::WeakTrackingVH, 0> companions;
};

class Probes {
public:
  explicit Probes(clang::ASTContext &context) : context(context) {}

  Probe create();
  /// It watches one value, for the sightings of other probes.
  Probe createCompanion();
  /// A probe with sightings.
  Probe createWith(llvm::ArrayRef<Probe> companions);

  /// `value`, by way of `probe`. One probe may watch several values of a type.
  clang::Expr *watch(Probe probe, clang::Expr *value);

  /// `next`, after `probe` has watched what `lvalue` holds.
  clang::Expr *watchBefore(Probe probe, clang::Expr *lvalue, clang::Expr *next);

  /// Simplifies and analyzes the code that Clang generated from the AST. No
  /// probe is left in it.
  void measure(llvm::Module &module, mlir::MLIRContext &mlirContext);

  /// Neither a float's nor an integer's if the probe is never reached.
  Range rangeOf(Probe probe) const {
    return all[probe].range.value_or(Range());
  }

  llvm::ArrayRef<Sighting> sightingsOf(Probe probe) const {
    return all[probe].sightings;
  }

private:
  struct Record {
    std::optional<Range> range;
    llvm::SmallVector<Probe, 0> companions;
    std::vector<Sighting> sightings;
    bool isSighted = false, isCompanion = false;
  };

  void prepare(llvm::Function &function) const;
  void collect(llvm::Function &function);

  clang::ASTContext &context;
  std::vector<Record> all;
  unsigned watched = 0;
};

} // namespace fmathc

#endif // FMATHC_FRONTEND_REWRITE_PROBES_H
