// Control flow in a kernel. The values that pass through a branch are Lanes, or
// arrays or tuples of such values, or structs that tie them in `members()`.

#ifndef FMATHC_LOWERING_KERNELS_BRANCHES_H
#define FMATHC_LOWERING_KERNELS_BRANCHES_H

#include "lowering/Kernels/Lanes.h"

#include <array>
#include <tuple>

namespace fmathc {

template <size_t Count>
using Floats = std::array<Float, Count>;

template <typename Values>
void forEachPack(Values &values, llvm::function_ref<void(Pack &)> visit) {
  auto visitAll = [&](auto &...each) { (forEachPack(each, visit), ...); };
  if constexpr (requires { values.pack(); })
    visit(values.pack());
  else if constexpr (requires { values.members(); })
    std::apply(visitAll, values.members());
  else
    std::apply(visitAll, values);
}

template <typename Values>
Packs toPacks(Values values) {
  Packs packs;
  forEachPack(values, [&](Pack &pack) { packs.push_back(pack); });
  return packs;
}

template <typename Values>
Values withPacks(Values values, llvm::ArrayRef<Pack> packs) {
  forEachPack(values, [&](Pack &pack) { pack = packs.consume_front(); });
  return values;
}

/// A condition that holds if it holds in any lane of any register.
struct AnyLane {
  Mask merged;

  friend AnyLane operator|(const AnyLane &a, const AnyLane &b) {
    return {a.merged | b.merged};
  }
};

inline AnyLane any(const Mask &mask) {
  return {Mask(Emitter::current().mergeRegisters(Opcode::Or, mask.pack()))};
}

/// The cheapest test there is: one `or` a register, and one test at the end.
template <std::integral I>
AnyLane anyHasBit(const Lanes<I> &value, std::type_identity_t<I> bits) {
  Lanes<I> merged(Emitter::current().mergeRegisters(Opcode::Or, value.pack()));
  return {~equal(merged & bits, I(0))};
}

/// One integer maximum a register, and one test at the end. Below AVX-512, only
/// 32-bit lanes have such a maximum.
template <std::integral I>
AnyLane anyExceeds(const Lanes<I> &value, std::type_identity_t<I> limit) {
  return {Lanes<I>(Emitter::current().mergeRegisters(Opcode::Max,
                                                     value.pack())) > limit};
}

/// Whether |x| >= 2^power or x is NaN, for an x that is 0 or at least 2 in
/// size. The exponents below that are just those that lack a few bits, provided
/// that `power` is one more than a power of two.
template <typename T>
AnyLane anyReachesPowerOfTwo(const Lanes<T> &x, int power) {
  return anyHasBit(bitsOf(x),
                   (exponentBias<T> & -(power - 1)) * exponentStep<T>);
}

/// `usual`, unless `condition` holds: then what `rare` returns, which must come
/// to the same in the ordinary lanes. All that `rare` reads holds a register
/// until then, so branch where few values are live.
template <typename Values, typename Rare>
Values rarely(const AnyLane &condition, const Values &usual, Rare rare) {
  return withPacks(usual, Emitter::current().rarely(
                              condition.merged.pack(), toPacks(usual),
                              [&] { return toPacks<Values>(rare()); }));
}

/// What `ifSet` or `ifClear` returns, by lane. Vectors compute both; a scalar
/// branches, and pays for each wrong guess.
template <typename IfSet, typename IfClear>
auto choose(const Mask &mask, IfSet ifSet, IfClear ifClear) {
  using Values = decltype(ifSet());
  std::optional<Values> shape;
  Packs chosen = Emitter::current().choose(
      mask.pack(), [&] { return toPacks(shape.emplace(ifSet())); },
      [&] { return toPacks<Values>(ifClear()); });
  return withPacks(*shape, chosen);
}

/// body(values), as one call to a cold function that is named after `name`. The
/// body reads no other Lanes. Pass all that is live: a value that outlives the
/// call is spilled on the usual path too.
template <typename Values, typename Body>
Values outOfLine(llvm::StringRef name, const Values &values, Body body) {
  return withPacks(
      values, Emitter::current().outOfLine(
                  name, toPacks(values), [&](llvm::ArrayRef<Pack> arguments) {
                    return toPacks<Values>(body(withPacks(values, arguments)));
                  }));
}

/// step(values), and again while `goesOn(values)` holds in any lane. A
/// step must leave the lanes that are done as they are.
template <typename Values, typename GoesOn, typename Step>
Values repeat(const Values &values, GoesOn goesOn, Step step) {
  return withPacks(values,
                   Emitter::current().repeat(
                       toPacks(values), [&](llvm::ArrayRef<Pack> arguments) {
                         Values next = step(withPacks(values, arguments));
                         return std::pair(any(goesOn(next)).merged.pack(),
                                          toPacks(next));
                       }));
}

} // namespace fmathc

#endif // FMATHC_LOWERING_KERNELS_BRANCHES_H
