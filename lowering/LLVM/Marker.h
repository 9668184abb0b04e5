// In LLVM IR, a math call that has a permission is a call to a marker: a pure
// declaration whose name holds the function and the bound. Metadata would not
// do: CSE merges calls with different bounds, and InstCombine drops attributes.

#ifndef FMATHC_LOWERING_LLVM_MARKER_H
#define FMATHC_LOWERING_LLVM_MARKER_H

#include "lowering/MathFunctions.h"

namespace llvm {
class Function;
class Module;
class Type;
class Value;
} // namespace llvm

namespace fmathc {

struct Marker {
  LibmFunction function;
  double ulp;
  /// The kernel's cut, once one has been chosen.
  llvm::StringRef cut = "";

  /// Such as "fmath.expf.3.5ulp" or "fmath.expf.3.5ulp_small". A vector variant
  /// adds a suffix to it.
  std::string name() const;

  /// The marker that `function` is, or is a vector variant of.
  static std::optional<Marker> of(const llvm::Function &function);
  static std::optional<Marker> calledBy(const llvm::Value &value);

  /// The pure declaration on a scalar or a vector `type`.
  llvm::Function &declare(llvm::Module &module, llvm::Type *type,
                          bool isMasked = false) const;
};

/// A fitted expression has a marker too, with a number in place of a function.
llvm::Function &declareFitMarker(llvm::Module &module, size_t number,
                                 llvm::Type *type);
std::optional<size_t> fitNumberOf(const llvm::Function &function);

/// Of a function or of a fit.
bool isAnyMarker(const llvm::Function &function);
bool callsAnyMarker(const llvm::Value &value);
llvm::Function &declareVariant(llvm::Function &scalar, llvm::Type *vector,
                               bool isMasked);

void makePure(llvm::Function &marker);

/// The functions that call any marker, in the module's order.
llvm::SmallVector<llvm::Function *> callersOfMarkers(llvm::Module &module);

} // namespace fmathc

#endif // FMATHC_LOWERING_LLVM_MARKER_H
