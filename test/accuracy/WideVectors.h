// Speeds up the loops that an exhaustive run spends its time in.

#ifndef FMATH_TEST_ACCURACY_WIDEVECTORS_H
#define FMATH_TEST_ACCURACY_WIDEVECTORS_H

namespace fmath::measure {

#ifdef __x86_64__
template <typename Body>
[[gnu::target("avx2"), gnu::flatten]] auto withAvx2(const Body &body) {
  return body();
}
#endif

/// Calls `body`, compiled for AVX2 if this CPU has it.
template <typename Body>
auto withWideVectors(const Body &body) {
#ifdef __x86_64__
  if (__builtin_cpu_supports("avx2"))
    return withAvx2(body);
#endif
  return body();
}

} // namespace fmath::measure

#endif
