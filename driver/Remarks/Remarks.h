// Gathers remarks, merges those of one place in the source, and sends them
// through LLVM's, so that Clang prints, filters and records them like its own.

#ifndef FMATHC_DRIVER_REMARKS_REMARKS_H
#define FMATHC_DRIVER_REMARKS_REMARKS_H

#include "frontend/CallSites.h"

#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/ValueHandle.h"
#include "llvm/Remarks/Remark.h"

namespace mlir {
class MLIRContext;
} // namespace mlir

namespace fmathc {

Place placeOf(const llvm::DILocation *location);

/// One copy of some source code, in the IR.
struct Spot {
  /// Null or without a line, where LLVM has moved or merged the code.
  const llvm::DILocation *location;
  llvm::WeakVH function;
  unsigned loopDepth;
  std::optional<uint64_t> hotness;

  /// Counts `other` as one more copy of the same code.
  void absorb(const Spot &other);
};

/// Makes the spots of one function. It leaves the pipeline's analyses alone.
class Locator {
public:
  explicit Locator(llvm::Function &function);

  Spot spotOf(const llvm::Instruction &instruction) const;
  Spot spotOf(const llvm::Loop &loop) const;

  llvm::Function &function;
  llvm::LoopInfo loops;

private:
  Spot spotOf(const llvm::DILocation *location,
              const llvm::BasicBlock *block) const;

  llvm::DenseMap<const llvm::BasicBlock *, std::optional<uint64_t>> counts;
};

/// What the command line has already, and so must not be advised.
struct Given {
  bool optimizesFully, vectorizes, noNaNs, noSignedZeros;
};

struct Finding {
  using Type = llvm::remarks::Type;
  using Word = llvm::DiagnosticInfoOptimizationBase::Argument;

  Type type;
  std::string pass, name;
  Spot spot;
  /// Tells apart the calls that a macro puts in one place.
  std::string subject = "";
  llvm::SmallVector<Word, 0> words = {};
  Fixes fixes = {};

  Finding &operator<<(Word word);
  Finding &operator<<(llvm::StringRef text) { return *this << Word(text); }
  /// Appends ": reason; cure (cost)", and takes its name.
  Finding &operator<<(const Advice &advice);
  void addCure(llvm::StringRef cure, llvm::StringRef cost);

  llvm::StringRef valueOf(llvm::StringRef key) const;
  std::string text() const;
};

/// Hands `listener` the remarks of the MLIR passes.
void listenTo(mlir::MLIRContext &context,
              std::function<void(Finding)> listener);

class Remarks {
public:
  explicit Remarks(clang::DiagnosticsEngine &diagnostics)
      : diagnostics(diagnostics) {}

  void add(Finding finding);

  /// In the order of the source, and at most one for each site and pass.
  void emit();

private:
  void emit(const Finding &finding);

  clang::DiagnosticsEngine &diagnostics;
  std::map<std::tuple<std::string, Place, std::string, std::string>,
           std::vector<Finding>>
      bySite;
  /// Where an edit was offered. Several remarks may share one.
  llvm::DenseSet<clang::SourceLocation> edited;
};

} // namespace fmathc

#endif // FMATHC_DRIVER_REMARKS_REMARKS_H
