// What memory and calls demand of the order in which a loop's work is done.

#ifndef FMATHC_LOWERING_LOOPS_EFFECTS_H
#define FMATHC_LOWERING_LOOPS_EFFECTS_H

#include "lowering/Loops/Body.h"

namespace llvm {
class LoadInst;
class SCEV;
} // namespace llvm

namespace fmathc {

/// The bytes that an access touches in the whole loop.
struct Extent {
  const llvm::SCEV *start, *end;
};

struct Effects {
  explicit Effects(const Body &body);

  /// `second` may not go into an earlier stage than `first`. Where they may
  /// meet in different iterations, the reverse is listed too.
  struct Order {
    llvm::Instruction *first, *second;
  };
  llvm::SmallVector<Order> orders;

  /// Accesses that are independent if a check at run time finds them apart.
  struct Overlap {
    llvm::Instruction *first, *second;
    Extent ofFirst, ofSecond;
    /// They move in step and are ordered, so they may also be at one place.
    bool mayCoincide;
  };
  llvm::SmallVector<Overlap, 0> overlaps;

  /// Loads that may go ahead of a call that does not return, as long as they
  /// stay in the page that they have reached.
  llvm::SmallVector<llvm::LoadInst *> pageBound;
};

/// The bytes by which a load or a store moves on in each iteration.
std::optional<int64_t> strideOf(const Body &body, llvm::Instruction &access);

} // namespace fmathc

#endif // FMATHC_LOWERING_LOOPS_EFFECTS_H
