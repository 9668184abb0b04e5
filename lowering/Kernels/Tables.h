// Tables of constants. The index counts modulo the table's size, rounded up to
// a power of two, so it needs no mask and no input can read out of bounds.
// LowerLookups.cpp says what each size costs on each target.

#ifndef FMATHC_LOWERING_KERNELS_TABLES_H
#define FMATHC_LOWERING_KERNELS_TABLES_H

#include "lowering/Kernels/Lanes.h"

#include <array>

namespace fmathc {

template <typename T>
Packs lookupPacks(llvm::ArrayRef<T> entries, size_t columns,
                  const Pack &index) {
  llvm::SmallVector<uint64_t> bits;
  for (T entry : entries)
    bits.push_back(std::bit_cast<Unsigned<T>>(entry));
  return Emitter::current().lookup(elementOf<T>, bits, columns, index);
}

/// The index has the size of an entry.
template <typename T, std::integral Index>
  requires(sizeof(T) == sizeof(Index))
Lanes<T> lookup(llvm::ArrayRef<T> table, const Lanes<Index> &index) {
  return Lanes<T>(lookupPacks(table, 1, index.pack()).front());
}

template <typename T, size_t Size, std::integral Index>
Lanes<T> lookup(const T (&table)[Size], const Lanes<Index> &index) {
  return lookup(llvm::ArrayRef<T>(table), index);
}

/// In a table too large for registers, a row costs little more than an entry.
template <typename T, size_t Rows, size_t Columns, std::integral Index>
  requires(sizeof(T) == sizeof(Index))
std::array<Lanes<T>, Columns> lookupRow(const T (&table)[Rows][Columns],
                                        const Lanes<Index> &index) {
  llvm::SmallVector<T> entries;
  for (const auto &row : table)
    llvm::append_range(entries, row);
  Packs found = lookupPacks<T>(entries, Columns, index.pack());
  return [&]<size_t... Column>(std::index_sequence<Column...>) {
    return std::array{Lanes<T>(found[Column])...};
  }(std::make_index_sequence<Columns>());
}

} // namespace fmathc

#endif // FMATHC_LOWERING_KERNELS_TABLES_H
