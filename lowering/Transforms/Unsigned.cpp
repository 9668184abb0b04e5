#include "lowering/Analysis/RangeAnalysis.h"
#include "lowering/Transforms/Passes.h"
#include "lowering/Transforms/Rewriting.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/RegionGraphTraits.h"
#include "llvm/ADT/SCCIterator.h"
#include "llvm/ADT/TypeSwitch.h"

namespace fmathc {
#define GEN_PASS_DEF_UNSIGNEDPASS
#include "lowering/Transforms/Passes.h.inc"
} // namespace fmathc

using namespace mlir;
using namespace fmathc;

namespace {
struct Conversion {
  /// What remarks call the operation.
  StringRef noun;
  StringRef unsignedName;
  bool isDivision = false;
};
} // namespace

static std::optional<arith::CmpIPredicate> unsignedPredicate(arith::CmpIOp op) {
  StringRef name = stringifyEnum(op.getPredicate());
  if (!name.consume_front("s"))
    return std::nullopt;
  return arith::symbolizeCmpIPredicate(("u" + name).str());
}

static std::optional<Conversion> conversionOf(Operation *op) {
  using namespace arith;
  if (auto comparison = dyn_cast<CmpIOp>(op);
      comparison && !unsignedPredicate(comparison))
    return std::nullopt;
  return TypeSwitch<Operation *, std::optional<Conversion>>(op)
      .Case<DivSIOp, FloorDivSIOp>([](Operation *) {
        return Conversion{"division", DivUIOp::getOperationName(), true};
      })
      .Case([](CeilDivSIOp) {
        return Conversion{"division", CeilDivUIOp::getOperationName(), true};
      })
      .Case([](RemSIOp) {
        return Conversion{"remainder", RemUIOp::getOperationName(), true};
      })
      .Case([](MinSIOp) {
        return Conversion{"minimum", MinUIOp::getOperationName()};
      })
      .Case([](MaxSIOp) {
        return Conversion{"maximum", MaxUIOp::getOperationName()};
      })
      .Case([](ExtSIOp) {
        return Conversion{"extension", ExtUIOp::getOperationName()};
      })
      .Case([](CmpIOp) {
        return Conversion{"comparison", CmpIOp::getOperationName()};
      })
      .Default(std::nullopt);
}

static bool isNonNegative(const Range &range) {
  return range.isInteger() && !range.isEmpty() &&
         range.integers().isAllNonNegative();
}

/// The operations that use an integer which was computed from a float.
static DenseSet<Operation *> findUsersOfFloats(func::FuncOp function) {
  DenseSet<Operation *> users;
  SetVector<Value> derived;
  for (Operation &op : function.getOps())
    if (isa<arith::FPToSIOp, arith::FPToUIOp>(op))
      derived.insert(op.getResult(0));
  for (size_t next = 0; next < derived.size(); ++next) {
    for (OpOperand &use : Value(derived[next]).getUses()) {
      Operation *user = use.getOwner();
      users.insert(user);
      if (auto branch = dyn_cast<BranchOpInterface>(user)) {
        if (auto argument =
                branch.getSuccessorBlockArgument(use.getOperandNumber()))
          derived.insert(*argument);
      } else if (!isa<OpaqueOp>(user)) {
        derived.insert_range(user->getResults());
      }
    }
  }
  return users;
}

static DenseSet<Block *> findBlocksInLoops(func::FuncOp function) {
  DenseSet<Block *> blocks;
  for (auto part = llvm::scc_begin(&function.front()); !part.isAtEnd(); ++part)
    if (part.hasCycle())
      blocks.insert_range(*part);
  return blocks;
}

static void reportMiss(Operation *op, StringRef noun,
                       const RangeAnalysis &ranges) {
  for (auto [use, role] :
       llvm::zip(op->getOpOperands(), std::array{"dividend", "divisor"})) {
    Range range = ranges.at(use);
    if (!range.isInteger() || range.isEmpty() || isNonNegative(range))
      continue;
    remark::missed(op->getLoc(), remarkOf("fmath-unsigned", "MayBeNegative"))
        << noun << " stays signed: the "
        << remark::metric("Operand", StringRef(role))
        << " may be negative, as it lies in "
        << remark::metric("Range", describe(range.integers()))
        << "; if it never is, add __builtin_assume(" << role
        << " >= 0) (cost: undefined behaviour if it is)";
    return;
  }
}

static void convert(Operation *op, const Conversion &conversion,
                    const RangeAnalysis &ranges) {
  auto proven = llvm::map_to_vector(op->getOpOperands(), [&](OpOperand &use) {
    return describe(ranges.at(use).integers());
  });
  remark::passed(op->getLoc(), remarkOf("fmath-unsigned", "Unsigned"))
      << "signed " << conversion.noun << " made unsigned: "
      << (proven.size() == 1 ? "its operand lies in " : "its operands lie in ")
      << remark::metric("Range", llvm::join(proven, " and "));

  IRRewriter rewriter(op);
  Operation *converted = rewriter.create(
      op->getLoc(), rewriter.getStringAttr(conversion.unsignedName),
      op->getOperands(), op->getResultTypes());
  if (auto comparison = dyn_cast<arith::CmpIOp>(op))
    cast<arith::CmpIOp>(converted).setPredicate(*unsignedPredicate(comparison));
  markNonNegativeOperands(converted);
  rewriter.replaceOp(op, converted);
}

namespace {
struct UnsignedPass : fmathc::impl::UnsignedPassBase<UnsignedPass> {
  using Base::Base;

  void runOnOperation() override {
    func::FuncOp function = getOperation();
    DenseSet<Operation *> usersOfFloats = findUsersOfFloats(function);
    SmallVector<std::pair<Operation *, Conversion>> candidates;
    for (Operation &op : function.getOps())
      if (std::optional<Conversion> conversion = conversionOf(&op))
        if (conversion->isDivision || !afterLLVM || usersOfFloats.contains(&op))
          candidates.emplace_back(&op, *conversion);
    if (candidates.empty())
      return markAllAnalysesPreserved();

    const auto &ranges = getAnalysis<RangeAnalysis>();
    DenseSet<Block *> inLoops = findBlocksInLoops(function);
    for (const auto &[op, conversion] : candidates) {
      if (llvm::all_of(op->getOpOperands(), [&](OpOperand &use) {
            return isNonNegative(ranges.at(use));
          }))
        convert(op, conversion, ranges);
      else if (conversion.isDivision && inLoops.contains(op->getBlock()))
        reportMiss(op, conversion.noun, ranges);
    }
  }
};
} // namespace
