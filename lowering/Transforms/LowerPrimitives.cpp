// What differs by target in a kernel: each primitive, lowered once.

#include "lowering/Transforms/Passes.h"

#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace fmathc;

static Value integer(ImplicitLocOpBuilder &builder, Type type, int64_t value) {
  return createScalarOrSplatConstant(builder, builder.getLoc(), type, value);
}

/// `value` as a vector of `lanes` lanes: cut short, or filled up with zeros.
static Value resize(ImplicitLocOpBuilder &builder, Value value, int64_t lanes) {
  if (!isa<VectorType>(value.getType()))
    return vector::BroadcastOp::create(
        builder, VectorType::get(lanes, value.getType()), value);
  int64_t present = laneCount(value.getType());
  if (present == lanes)
    return value;
  Value zeros =
      arith::ConstantOp::create(builder, builder.getZeroAttr(value.getType()));
  return vector::ShuffleOp::create(
      builder, value, zeros,
      llvm::map_to_vector(llvm::seq(lanes), [&](int64_t lane) {
        return std::min(lane, present);
      }));
}

/// Calls an x86 intrinsic that returns `lanes` floats, and keeps as many of
/// them as `type` has.
static Value callX86(ImplicitLocOpBuilder &builder, const Twine &name,
                     int64_t lanes, Type type, ValueRange arguments) {
  Value result = LLVM::CallIntrinsicOp::create(
                     builder, VectorType::get(lanes, builder.getF32Type()),
                     builder.getStringAttr("llvm.x86." + name), arguments)
                     .getResult(0);
  if (isa<VectorType>(type))
    return resize(builder, result, laneCount(type));
  return vector::ExtractOp::create(builder, result, 0);
}

//===----------------------------------------------------------------------===//
// Table lookups
//===----------------------------------------------------------------------===//

static Value loadFromTable(ImplicitLocOpBuilder &builder, LookupOp op,
                           DenseElementsAttr table) {
  auto module = op->getParentOfType<ModuleOp>();
  auto globals = module.getOps<LLVM::GlobalOp>();
  auto same = llvm::find_if(
      globals, [&](LLVM::GlobalOp old) { return old.getValue() == table; });
  LLVM::GlobalOp global = same == globals.end() ? nullptr : *same;
  if (!global) {
    auto atTop = OpBuilder::atBlockBegin(module.getBody());
    global = LLVM::GlobalOp::create(
        atTop, op.getLoc(),
        LLVM::LLVMArrayType::get(op.getType(), table.size()),
        /*isConstant=*/true, LLVM::Linkage::Private,
        "fmath.table." + std::to_string(llvm::range_size(globals)), table);
    global.setUnnamedAddr(LLVM::UnnamedAddr::Global);
  }
  Value start = LLVM::AddressOfOp::create(builder, global);
  Value index = arith::AndIOp::create(
      builder, op.getIndex(),
      integer(builder, builder.getI32Type(), table.size() - 1));
  return LLVM::LoadOp::create(builder, op.getType(),
                              LLVM::GEPOp::create(builder, start.getType(),
                                                  op.getType(), start, index));
}

/// One select for each entry but the first, on the bits of the index.
static Value selectFromTable(ImplicitLocOpBuilder &builder, LookupOp op,
                             ArrayRef<Attribute> entries) {
  if (entries.size() == 1)
    return arith::ConstantOp::create(
        builder,
        DenseElementsAttr::get(cast<VectorType>(op.getType()), entries));
  size_t half = entries.size() / 2;
  Type indexType = op.getIndex().getType();
  Value onTop = arith::ShLIOp::create(
      builder, op.getIndex(),
      integer(builder, indexType, 31 - llvm::Log2_64(half)));
  Value inUpperHalf =
      arith::CmpIOp::create(builder, arith::CmpIPredicate::slt, onTop,
                            integer(builder, indexType, 0));
  Value upper = selectFromTable(builder, op, entries.drop_front(half));
  Value lower = selectFromTable(builder, op, entries.take_front(half));
  return arith::SelectOp::create(builder, inUpperHalf, upper, lower);
}

static Value permuteTable(ImplicitLocOpBuilder &builder, LookupOp op,
                          ArrayRef<Attribute> entries) {
  int64_t lanes = entries.size() == 32
                      ? 16
                      : std::max<int64_t>(4, llvm::bit_ceil<uint32_t>(
                                                 laneCount(op.getType())));
  auto inRegister = [&](ArrayRef<Attribute> part) -> Value {
    auto repeated = llvm::map_to_vector(llvm::seq(lanes), [&](int64_t lane) {
      return part[lane % part.size()];
    });
    auto type = VectorType::get(lanes, getElementTypeOrSelf(op.getType()));
    return arith::ConstantOp::create(
        builder,
        DenseElementsAttr::get(type, repeated).bitcast(builder.getF32Type()));
  };
  Value index = resize(builder, op.getIndex(), lanes);
  Value found;
  if (entries.size() == 32) {
    found = callX86(builder, "avx512.vpermi2var.ps.512", lanes, op.getType(),
                    {inRegister(entries.take_front(16)), index,
                     inRegister(entries.drop_front(16))});
  } else {
    StringRef name = lanes == 4   ? "avx.vpermilvar.ps"
                     : lanes == 8 ? "avx.vpermilvar.ps.256"
                                  : "avx512.vpermilvar.ps.512";
    found = callX86(builder, name, lanes, op.getType(),
                    {inRegister(entries), index});
  }
  return builder.createOrFold<arith::BitcastOp>(op.getType(), found);
}

static bool fitsRegister(Operation *op) {
  return 32 * laneCount(op->getResultTypes().front()) <=
         TargetAttr::of(op).getRegisterBits();
}

static LogicalResult lowerLookup(LookupOp op, PatternRewriter &rewriter) {
  ImplicitLocOpBuilder builder(op.getLoc(), rewriter);
  auto table = cast<DenseElementsAttr>(op.getTable());
  auto entries = llvm::to_vector(table.getValues<Attribute>());
  Features permutes = table.size() == 4 ? Features::avx : Features::avx512;
  if (!isa<VectorType>(op.getType()))
    rewriter.replaceOp(op, loadFromTable(builder, op, table));
  else if (TargetAttr::of(op).has(permutes) && fitsRegister(op))
    rewriter.replaceOp(op, permuteTable(builder, op, entries));
  else
    rewriter.replaceOp(op, selectFromTable(builder, op, entries));
  return success();
}

//===----------------------------------------------------------------------===//
// AVX-512's exponent instructions
//===----------------------------------------------------------------------===//

static LogicalResult lowerToAvx512(Operation *op, PatternRewriter &rewriter,
                                   StringRef instruction,
                                   std::optional<int> immediate = {}) {
  if (!TargetAttr::of(op).has(Features::avx512) || !fitsRegister(op))
    return failure();
  ImplicitLocOpBuilder builder(op->getLoc(), rewriter);
  Type type = op->getResultTypes().front();
  bool isScalar = !isa<VectorType>(type);
  int64_t lanes = isScalar ? 4 : 16;

  auto arguments = llvm::map_to_vector(op->getOperands(), [&](Value operand) {
    return resize(builder, operand, lanes);
  });
  Value first = arguments.front();
  // The scalar forms take their upper lanes from a leading operand.
  if (isScalar && arguments.size() == 1)
    arguments.push_back(first);
  if (immediate)
    arguments.push_back(integer(builder, builder.getI32Type(), *immediate));
  constexpr int currentRounding = 4;
  Value allLanes =
      integer(builder, builder.getIntegerType(isScalar ? 8 : 16), -1);
  arguments.append({first, allLanes,
                    integer(builder, builder.getI32Type(), currentRounding)});
  rewriter.replaceOp(
      op, callX86(builder,
                  "avx512.mask." + instruction + (isScalar ? ".ss" : ".ps.512"),
                  lanes, type, arguments));
  return success();
}

static LogicalResult lowerScale(ScaleOp op, PatternRewriter &rewriter) {
  return lowerToAvx512(op, rewriter, "scalef");
}

static LogicalResult lowerExponent(ExponentOp op, PatternRewriter &rewriter) {
  return lowerToAvx512(op, rewriter, "getexp");
}

static LogicalResult lowerSignificand(SignificandOp op,
                                      PatternRewriter &rewriter) {
  constexpr int nanIfNegative = 8;
  return lowerToAvx512(op, rewriter, "getmant", nanIfNegative);
}

//===----------------------------------------------------------------------===//
// The rare branch
//===----------------------------------------------------------------------===//

static LogicalResult lowerRarely(RarelyOp op, PatternRewriter &rewriter) {
  Location loc = op.getLoc();
  Block *before = op->getBlock();
  // An inner one waits until the region around it has become plain blocks.
  if (isa<RarelyOp>(before->getParentOp()))
    return failure();
  Block *after = rewriter.splitBlock(before, op->getIterator());
  for (Type type : op.getResultTypes())
    after->addArgument(type, loc);

  Block *rare = &op.getRare().front();
  Operation *yield = rare->getTerminator();
  rewriter.setInsertionPoint(yield);
  rewriter.replaceOpWithNewOp<cf::BranchOp>(yield, after, yield->getOperands());
  rewriter.inlineRegionBefore(op.getRare(), after);

  rewriter.setInsertionPointToEnd(before);
  Value isRare = op.getMask();
  if (isa<VectorType>(isRare.getType()))
    isRare = LLVM::vector_reduce_or::create(rewriter, loc, rewriter.getI1Type(),
                                            isRare);
  // The weights of __builtin_expect.
  cf::CondBranchOp::create(rewriter, loc, isRare, rare, ValueRange(), after,
                           op.getUsual(), {1, 2000});
  rewriter.replaceOp(op, after->getArguments());
  return success();
}

void fmathc::populatePrimitivePatterns(RewritePatternSet &patterns) {
  patterns.add(lowerLookup);
  patterns.add(lowerScale);
  patterns.add(lowerExponent);
  patterns.add(lowerSignificand);
  patterns.add(lowerRarely);
}
