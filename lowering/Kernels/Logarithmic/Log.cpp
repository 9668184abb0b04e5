// log, log2 and log10.

#include "lowering/Kernels/Kernel.h"
#include "lowering/Kernels/Logarithmic/Logarithm.h"
#include "lowering/Kernels/Tables.h"

#include <vector>

using namespace fmathc;

/// log x = 2 * atanh(s), with s = (x - 1) / (x + 1).
template <const auto &Tail>
static Float logNearOne(const Float &x) {
  Float s = (x - 1) / (x + 1);
  Float z = s * s;
  return s * mulAdd(z, horner(z, Tail), 2);
}

/// A denominator in m need not wait for f.
template <typename T, Radix Base>
static Lanes<T> tightLog(const Split<T> &x) {
  return logByRatio<Base>(LogArgument<T>::of(x), LogFits<T>::tightInM, x.m);
}

template <typename T, Radix Base>
static Lanes<T> looseLog(const Split<T> &x) {
  if constexpr (isDouble<T>)
    return logByRatio<Base>(LogArgument<T>::of(x), LogFits<T>::looseInM, x.m);
  else
    return logByPolynomial<Base>(LogArgument<T>::of(x));
}

template <typename T, Lanes<T> (*OfSplit)(const Split<T> &)>
static Lanes<T> ofAny(const Lanes<T> &x) {
  AnyLane isUnusual = centredSplit<T>.anyIsUnusual(x);
  return OfSplit(rarely(isUnusual, centredSplit<T>.ofNormal(x),
                        [&] { return centredSplit<T>.ofAny(x); }));
}

/// preciseLog with a rounded f^2 / 2. That leaves little of 1 ULP to spare, so
/// it is only for float, where every input can be tried.
static Float barelyPreciseLog(const LogArgument<float> &x) {
  using Log = LogBase<float, Radix::e>;
  const LogRatio<float> &ratio = LogFits<float>::precise;
  Float curve = mulAdd(x.f / denominatorOf(ratio, x.f),
                       horner(x.f, ratio.numerator), -0.5);
  Float high = x.addExponent(Log::ofTwoHigh, x.f);
  Float low =
      x.addExponent(Log::ofTwoLow, x.addExponent(Log::ofTwoHigh, -high) + x.f);
  return high + mulAdd(x.f * x.f, curve, low);
}

template <typename T, Radix Base>
static Lanes<T> preciseLogOfAny(const Lanes<T> &x) {
  auto precise = [](const LogArgument<T> &reduced) {
    if constexpr (!isDouble<T> && Base == Radix::e)
      if (hasFma())
        return barelyPreciseLog(reduced);
    return Base == Radix::e
               ? preciseLog<false>(reduced, LogFits<T>::precise)
               : preciseLogInBase<Base>(reduced, LogFits<T>::precise);
  };
  AnyLane isUnusual = centredSplit<T>.anyIsUnusual(x);
  return preciselyOrRarely(
      precise, isUnusual, LogArgument<T>::of(centredSplit<T>.ofNormal(x)),
      [&] { return LogArgument<T>::of(centredSplit<T>.ofAny(x)); });
}

static Float logOfNormal(const Float &x) {
  return tightLog<float, Radix::e>(centredSplit<float>.ofNormal(x));
}

/// Only infinity and NaN are left. Without the branch, it would be slower.
static Float logAboveSubnormals(const Float &x) {
  AnyLane isUnusual = centredSplit<float>.anyIsUnusual(x);
  Split<float> parts = centredSplit<float>.ofNormal(x);
  parts.e = rarely(isUnusual, parts.e,
                   [&] { return select(x < infinity, parts.e, x); });
  return tightLog<float, Radix::e>(parts);
}

/// The row for x, whose significand is m.
template <typename T, size_t Rows, size_t Columns>
static auto sliceOf(const T (&table)[Rows][Columns], const Lanes<T> &x,
                    const Lanes<T> &m) {
  UBits<T> bits = unsignedBitsOf(m);
  // Unless x is subnormal, a scalar need not wait for m.
  if (isScalar())
    bits = rarely(any(x < smallestNormal<T>), unsignedBitsOf(x),
                  [&] { return bits; });
  return lookupRow(table, bits >> (fractionBits<T> - std::countr_zero(Rows)));
}

/// log x = e * log 2 - log c + log(1 + r), with c from a table and r = m*c - 1.
/// Zero, infinity, NaN and negative x come through e and m.
template <typename T, Radix Base, const auto &Series>
static Lanes<T> logByTable(const Lanes<T> &x) {
  using Log = LogBase<T, Base>;
  Lanes<T> m = significandOf(x);
  auto [inverse, logarithm] = sliceOf(Log::slices, x, m);
  Lanes<T> r = mulAdd(m, inverse, -1);
  Lanes<T> coarse = mulAdd(exponentOf(x), Log::ofTwo, logarithm);
  return mulAdd(r, logSeries(r, scaled<T>(Series, Log::slope)), coarse);
}

/// The same with an exact r, and an exact sum of the large terms.
template <typename T, Radix Base>
static Lanes<T> preciseLogByTable(const Lanes<T> &x) {
  using Log = LogBase<T, Base>;
  Lanes<T> m = significandOf(x), e = exponentOf(x);
  auto [inverse, high, low] = sliceOf(Log::shortSlices, x, m);
  Lanes<T> r = mulAdd(m, inverse, -1);
  if (Log::ofTwoLow != 0)
    low = mulAdd(e, Log::ofTwoLow, low);
  Lanes<T> curve = logSeries(r, scaled<T>(LogFits<T>::curve, Log::slope));
  return mulAdd(e, Log::ofTwoHigh, high) +
         mulAdd(r, Log::slope, mulAdd(r * r, curve, low));
}

template <typename T, Radix Base>
static void appendKernels(std::vector<Kernel> &kernels) {
  constexpr bool hasCuts = Base == Radix::e && !isDouble<T>;
  auto append = [&](llvm::ArrayRef<Kernel> more) {
    llvm::append_range(kernels, more);
  };
  if constexpr (hasCuts)
    append({{.cut = "nearest",
             .domains = {Domain{0.7072F, 1.4142F}},
             .build = logNearOne<LogFits<T>::tail>},
            {.cut = "near",
             .domains = {Domain{0.5F, 2}},
             .build = logNearOne<LogFits<T>::octaveTail>}});
  append({{.ulp = looseUlp<T>,
           .needs = Features::avx512,
           .build = logByTable<T, Base, LogFits<T>::looseSeries>},
          {.needs = Features::avx512,
           .build = logByTable<T, Base, LogFits<T>::tightSeries>},
          {.ulp = 1,
           .needs = Features::avx512,
           .build = preciseLogByTable<T, Base>},
          {.ulp = looseUlp<T>,
           .vectorsInFlight = 2,
           .build = ofAny<T, looseLog<T, Base>>}});
  if constexpr (hasCuts)
    append({{.cut = "normal",
             .domains = {Domain{smallestNormal<T>, largestFinite<T>, false}},
             .vectorsInFlight = 2,
             .keepsOrder = false,
             .build = logOfNormal},
            {.cut = "positive",
             .domains = {Domain{smallestNormal<T>, HUGE_VAL}},
             .vectorsInFlight = 2,
             .keepsOrder = false,
             .build = logAboveSubnormals}});
  append({{.vectorsInFlight = 2,
           .keepsOrder = isDouble<T>,
           .build = ofAny<T, tightLog<T, Base>>},
          {.ulp = 1, .vectorsInFlight = 2, .build = preciseLogOfAny<T, Base>}});
}

template <Radix Base>
static llvm::ArrayRef<Kernel> kernelsInBase() {
  static const std::vector<Kernel> kernels = [] {
    std::vector<Kernel> all;
    appendKernels<float, Base>(all);
    appendKernels<double, Base>(all);
    return all;
  }();
  return kernels;
}

llvm::ArrayRef<Kernel> fmathc::logKernels() {
  return kernelsInBase<Radix::e>();
}
llvm::ArrayRef<Kernel> fmathc::log2Kernels() {
  return kernelsInBase<Radix::two>();
}
llvm::ArrayRef<Kernel> fmathc::log10Kernels() {
  return kernelsInBase<Radix::ten>();
}

/// Where m wraps and where the table's slice changes, in the binades that
/// cancel most.
llvm::ArrayRef<double> fmathc::logSeams() {
  static const std::vector<double> seams = [] {
    constexpr int slices = std::size(LogBase<double, Radix::e>::slices);
    std::vector<double> all;
    for (double power : {0.5, 1.0, 2.0}) {
      all.push_back(power * std::numbers::sqrt2);
      for (int slice = 1; slice < slices; ++slice)
        all.push_back(power + power * slice / slices);
    }
    for (double power : {0x1p-513, 0x1p511})
      all.push_back(power * std::numbers::sqrt2);
    return all;
  }();
  return seams;
}
llvm::ArrayRef<double> fmathc::log2Seams() { return logSeams(); }
llvm::ArrayRef<double> fmathc::log10Seams() { return logSeams(); }
