// The C definitions that a rewritten file starts with.

#ifndef FMATHC_LOWERING_C_PRELUDE_H
#define FMATHC_LOWERING_C_PRELUDE_H

#include "lowering/Analysis/Range.h"
#include "lowering/Dialect/FMath.h"
#include "lowering/MathFunctions.h"

#include "llvm/ADT/StringSet.h"

namespace fmathc {

/// The start of every name that a prelude defines in lower case.
constexpr llvm::StringLiteral preludePrefix = "fmathc_";
constexpr llvm::StringLiteral fitPrefix = "fmathc_fit_";
constexpr llvm::StringLiteral preludeStart =
    "/* Math functions, written by fmathc --emit=c. */";
/// Defined while fmathc reads a file, which may have a prelude already.
constexpr llvm::StringLiteral rewritingMacro = "FMATHC_REWRITING";

class Prelude {
public:
  Prelude(mlir::MLIRContext &context, bool isReproducible)
      : context(context), isReproducible(isReproducible) {}

  /// A target that scalar C can be printed for.
  static TargetAttr targetWith(Features features, mlir::MLIRContext &context);

  struct Function {
    std::string name;
    double ulp;
    /// The arguments that it is cut to; empty if it takes all.
    std::string domain;
  };

  /// Defines the fastest function within `ulp` for arguments in `ranges`, or
  /// for all if there are none. Empty if some target has no such kernel.
  std::optional<Function> addKernel(LibmFunction function, double ulp,
                                    llvm::ArrayRef<Range> ranges);

  /// The C function that an operation calls; empty if it is no call.
  using NameCallee = llvm::function_ref<std::string(mlir::Operation *)>;

  /// Defines a fit from its `func.func` for targets with and without an FMA.
  /// Where they give NaN it computes `original`, if any. Returns its name.
  std::string addFit(llvm::StringRef description,
                     std::array<mlir::Operation *, 2> codes,
                     mlir::Operation *original, NameCallee nameCallee);

  /// Returns how to spell libm's own function.
  std::string addLibm(LibmFunction function);

  /// Adds the definition of `name`, unless there is one.
  void add(llvm::StringRef name, llvm::function_ref<std::string()> definition);

  /// Adds the primitives that kernels are printed in.
  void addSupport();

  /// For a file in which some functions have a target of their own.
  void expectFusing() { mayFuse = true; }

  /// For a file that may look at floating-point exceptions.
  void keepExceptions() { keepsExceptions = true; }

  std::string text() const;

private:
  struct Variant {
    const Kernel *kernel;
    TargetAttr target;
  };

  std::string define(LibmFunction function, llvm::StringRef name,
                     llvm::ArrayRef<Variant> variants);
  std::string printBodies(llvm::ArrayRef<mlir::Operation *> codes,
                          bool takesAllPaths, NameCallee nameCallee = nullptr);
  std::string addTable(mlir::DenseElementsAttr table);

  mlir::MLIRContext &context;
  bool isReproducible;
  bool mayFuse = false, keepsExceptions = false;
  llvm::StringSet<> names;
  std::string definitions;
};

} // namespace fmathc

#endif // FMATHC_LOWERING_C_PRELUDE_H
