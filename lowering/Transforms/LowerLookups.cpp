// A lookup in a vector takes the first of these ways that its table fits:
//
// | Bits in a column | Target  | Way                                       |
// |------------------|---------|-------------------------------------------|
// | 128              | AVX     | vpermil                                   |
// | 256              | AVX2    | vpermps; 3 more to make a double's index  |
// | 512, 1024        | AVX-512 | vperm, vpermt2                            |
// | twice those      |         | two of them and a select                  |
// | 4 entries        | any     | selects                                   |
// | more             | any     | a load a lane for each 128 bits of the row |

#include "lowering/Transforms/Passes.h"
#include "lowering/Transforms/X86.h"

#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace fmathc;

namespace {
class LookupLowering {
public:
  LookupLowering(LookupOp op, PatternRewriter &rewriter)
      : op(op), builder(op.getLoc(), rewriter), target(TargetAttr::of(op)),
        table(cast<DenseElementsAttr>(op.getTable())),
        rows(table.getType().getDimSize(0)),
        columns(table.getType().getDimSize(1)), element(table.getElementType()),
        bits(element.getIntOrFloatBitWidth()), type(op.getType(0)),
        index(op.getIndex()) {}

  SmallVector<Value> lower() {
    if (!isa<VectorType>(type))
      return llvm::map_to_vector(llvm::seq(columns), [&](int64_t column) {
        return load(element, offsetOfRow(), column);
      });
    if (rows > std::max<int64_t>(4, 2 * mostPermuted()))
      return loadRows();
    return llvm::map_to_vector(llvm::seq(columns), [&](int64_t column) {
      return pick(llvm::map_to_vector(llvm::seq(rows), [&](int64_t row) {
        return table.getValues<Attribute>()[row * columns + column];
      }));
    });
  }

private:
  Value integer(Type shape, int64_t value) {
    return createScalarOrSplatConstant(builder, builder.getLoc(), shape, value);
  }

  Value shiftLeft(Value value, int64_t count) {
    return arith::ShLIOp::create(builder, value,
                                 integer(value.getType(), count));
  }

  /// The number of entries that one instruction chooses from.
  int64_t mostPermuted() const {
    if (laneCount(type) * bits > target.getRegisterBits())
      return 0;
    if (target.has(Features::avx512))
      return 1024 / bits;
    if (target.has(Features::avx2))
      return 256 / bits;
    return target.has(Features::avx) ? 128 / bits : 0;
  }

  Value pick(ArrayRef<Attribute> entries) {
    if (llvm::all_equal(entries))
      return arith::ConstantOp::create(
          builder, DenseElementsAttr::get(cast<VectorType>(type), entries[0]));
    if (int64_t(entries.size()) <= mostPermuted())
      return builder.createOrFold<arith::BitcastOp>(type, permute(entries));
    size_t half = entries.size() / 2;
    Value inUpperHalf =
        arith::CmpIOp::create(builder, arith::CmpIPredicate::slt,
                              shiftLeft(index, bits - 1 - llvm::Log2_64(half)),
                              integer(index.getType(), 0));
    Value upper = pick(entries.drop_front(half));
    Value lower = pick(entries.take_front(half));
    return arith::SelectOp::create(builder, inUpperHalf, upper, lower);
  }

  Value inRegister(ArrayRef<Attribute> entries, int64_t lanes) {
    auto repeated = llvm::map_to_vector(llvm::seq(lanes), [&](int64_t lane) {
      return entries[lane % entries.size()];
    });
    return arith::ConstantOp::create(
        builder,
        DenseElementsAttr::get(VectorType::get(lanes, element), repeated)
            .bitcast(bits == 32 ? builder.getF32Type() : builder.getF64Type()));
  }

  Value permute(ArrayRef<Attribute> entries) {
    int64_t tableBits = bits * int64_t(entries.size());
    int64_t width = std::clamp<int64_t>(
        std::max(tableBits, laneCount(type) * bits), 128, 512);
    int64_t lanes = width / bits;
    Value indices = sliceLanes(builder, index, 0, lanes);
    Value first = inRegister(entries, lanes);
    StringRef suffix = bits == 32 ? "ps" : "pd";
    if (tableBits == 1024)
      return callX86(
          builder, "avx512.vpermi2var." + suffix + ".512", type,
          {first, indices, inRegister(entries.drop_front(lanes), lanes)});
    // vpermilpd would need its index shifted.
    if (width == 512 && (tableBits > 128 || bits == 64))
      return callX86(builder,
                     bits == 32 ? "avx512.permvar.sf.512"
                                : "avx512.permvar.df.512",
                     type, {first, indices});
    if (tableBits == 256)
      return bits == 32
                 ? callX86(builder, "avx2.permps", type, {first, indices})
                 : permuteHalves(first, indices);
    return callX86(builder,
                   (width == 512 ? "avx512" : "avx") +
                       (".vpermilvar." + suffix) +
                       (width == 128 ? "" : "." + std::to_string(width)),
                   type, {first, bits == 32 ? indices : shiftLeft(indices, 1)});
  }

  /// AVX2 permutes four doubles only as eight floats.
  Value permuteHalves(Value doubles, Value indices) {
    auto floats = VectorType::get(8, builder.getF32Type());
    Value twice = vector::BitCastOp::create(
        builder, floats.clone(builder.getI32Type()), shiftLeft(indices, 1));
    Value halves = arith::OrIOp::create(
        builder,
        vector::ShuffleOp::create(builder, twice, twice,
                                  ArrayRef<int64_t>{0, 0, 2, 2, 4, 4, 6, 6}),
        arith::ConstantOp::create(
            builder, builder.getI32VectorAttr({0, 1, 0, 1, 0, 1, 0, 1})));
    Value found =
        callX86(builder, "avx2.permps", floats,
                {vector::BitCastOp::create(builder, floats, doubles), halves});
    return sliceLanes(builder,
                      vector::BitCastOp::create(
                          builder, cast<VectorType>(doubles.getType()), found),
                      0, laneCount(type));
  }

  /// The entries that one load takes from a row.
  int64_t chunk() const {
    return std::min<int64_t>(int64_t(llvm::PowerOf2Ceil(columns)), 128 / bits);
  }

  /// Rows are padded to whole chunks, and to a size that a shift multiplies by.
  int64_t stride() const { return int64_t(llvm::PowerOf2Ceil(columns)); }

  LLVM::GlobalOp global() {
    SmallVector<Attribute> padded(rows * stride(),
                                  builder.getZeroAttr(element));
    for (auto [at, entry] : llvm::enumerate(table.getValues<Attribute>()))
      padded[at / columns * stride() + at % columns] = entry;
    auto value = DenseElementsAttr::get(
        RankedTensorType::get(rows * stride(), element), padded);
    auto module = op->getParentOfType<ModuleOp>();
    auto globals = module.getOps<LLVM::GlobalOp>();
    for (LLVM::GlobalOp old : globals)
      if (old.getValue() == value)
        return old;
    auto atTop = OpBuilder::atBlockBegin(module.getBody());
    auto created = LLVM::GlobalOp::create(
        atTop, op.getLoc(), LLVM::LLVMArrayType::get(element, padded.size()),
        /*isConstant=*/true, LLVM::Linkage::Private,
        "fmath.table." + std::to_string(llvm::range_size(globals)), value,
        /*alignment=*/64);
    created.setUnnamedAddr(LLVM::UnnamedAddr::Global);
    return created;
  }

  /// In entries. The mask comes last, where it merges with a shift before it.
  Value offsetOfRow() {
    return arith::AndIOp::create(
        builder, shiftLeft(index, llvm::Log2_64(stride())),
        integer(index.getType(), (rows - 1) * stride()));
  }

  Value load(Type loaded, Value offset, int64_t column) {
    if (!start)
      start = LLVM::AddressOfOp::create(builder, global());
    if (offset.getType().isInteger(32))
      offset = arith::ExtUIOp::create(builder, builder.getI64Type(), offset);
    Value row =
        LLVM::GEPOp::create(builder, start.getType(), element, start, offset);
    return LLVM::LoadOp::create(
        builder, loaded,
        LLVM::GEPOp::create(builder, start.getType(), element, row,
                            LLVM::GEPArg(int32_t(column))));
  }

  /// Two 32-bit lanes leave the vector unit in one move.
  SmallVector<Value> lanesOf(Value vector) {
    int64_t lanes = laneCount(vector.getType());
    bool inPairs = bits == 32 && lanes > 4;
    if (inPairs)
      vector = vector::BitCastOp::create(
          builder, VectorType::get(lanes / 2, builder.getI64Type()), vector);
    SmallVector<Value> values;
    for (int64_t lane : llvm::seq(laneCount(vector.getType()))) {
      Value value = vector::ExtractOp::create(builder, vector, lane);
      if (!inPairs) {
        values.push_back(value);
        continue;
      }
      value = LLVM::FreezeOp::create(builder, value);
      values.push_back(arith::AndIOp::create(
          builder, value, integer(value.getType(), UINT32_MAX)));
      values.push_back(
          arith::ShRUIOp::create(builder, value, integer(value.getType(), 32)));
    }
    return values;
  }

  /// Within each 128 bits, every other entry of `a` and then of `b`.
  Value everyOther(Value a, Value b, int64_t first) {
    int64_t lanes = laneCount(a.getType());
    int64_t group = 128 / bits;
    return vector::ShuffleOp::create(
        builder, a, b, llvm::map_to_vector(llvm::seq(lanes), [&](int64_t lane) {
          int64_t source = 2 * (lane % group) + first;
          return lane - lane % group + source % group + source / group * lanes;
        }));
  }

  /// Loads the chunks so that transposing them crosses no 128-bit boundary.
  SmallVector<Value> loadChunks(ArrayRef<Value> offsets, int64_t column) {
    int64_t group = 128 / bits;
    SmallVector<SmallVector<Value>> parts(chunk());
    for (auto [lane, offset] : llvm::enumerate(offsets))
      parts[lane % group / (group / chunk())].push_back(
          load(VectorType::get(chunk(), element), offset, column));
    auto registers = llvm::map_to_vector(parts, [&](ArrayRef<Value> loads) {
      return concatenateLanes(builder, loads);
    });
    for (int64_t done = 1; done < chunk(); done *= 2) {
      SmallVector<Value> next;
      for (int64_t first : {0, 1})
        for (int64_t pair = 0; pair < chunk(); pair += 2)
          next.push_back(
              everyOther(registers[pair], registers[pair + 1], first));
      registers.swap(next);
    }
    return registers;
  }

  SmallVector<Value> loadRows() {
    SmallVector<Value> offsets = lanesOf(offsetOfRow());
    offsets.resize(std::max<size_t>(offsets.size(), 128 / bits),
                   offsets.back());
    SmallVector<Value> found;
    for (int64_t column = 0; column < columns; column += chunk())
      for (Value lanes : loadChunks(offsets, column))
        found.push_back(sliceLanes(builder, lanes, 0, laneCount(type)));
    found.truncate(columns);
    return found;
  }

  LookupOp op;
  ImplicitLocOpBuilder builder;
  TargetAttr target;
  DenseElementsAttr table;
  int64_t rows, columns;
  Type element;
  int64_t bits;
  Type type;
  Value index, start;
};
} // namespace

void fmathc::populateLookupPatterns(RewritePatternSet &patterns) {
  patterns.add(+[](LookupOp op, PatternRewriter &rewriter) {
    rewriter.replaceOp(op, LookupLowering(op, rewriter).lower());
    return success();
  });
}
