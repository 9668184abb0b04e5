#include "lowering/Dialect/Vectors.h"

#include "mlir/Dialect/Vector/IR/VectorOps.h"

using namespace mlir;

Value fmathc::sliceLanes(ImplicitLocOpBuilder &builder, Value value,
                         int64_t first, int64_t count) {
  auto type = dyn_cast<VectorType>(value.getType());
  if (!type)
    return vector::BroadcastOp::create(
        builder, VectorType::get(count, value.getType()), value);
  if (first == 0 && count == type.getNumElements())
    return value;
  return vector::ShuffleOp::create(
      builder, value, value,
      llvm::map_to_vector(llvm::seq(first, first + count), [&](int64_t lane) {
        return std::min(lane, type.getNumElements() - 1);
      }));
}

Value fmathc::concatenateLanes(ImplicitLocOpBuilder &builder,
                               ArrayRef<Value> parts) {
  if (parts.size() == 1)
    return parts.front();
  size_t half = llvm::PowerOf2Ceil(parts.size()) / 2;
  int64_t each = cast<VectorType>(parts.front().getType()).getNumElements();
  Value low = concatenateLanes(builder, parts.take_front(half));
  Value high = concatenateLanes(builder, parts.drop_front(half));
  return vector::ShuffleOp::create(
      builder, low, sliceLanes(builder, high, 0, each * int64_t(half)),
      llvm::to_vector(llvm::seq(each * int64_t(parts.size()))));
}
