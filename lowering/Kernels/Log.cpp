// log, log2 and log10.

#include "lowering/Kernels/Kernel.h"
#include "lowering/Kernels/Logarithm.h"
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

/// log m = f + f^2 * N(f) / D(m). Unlike the series of atanh, it leaves only
/// one step to wait for the division, which a scalar's latency depends on.
template <typename T, Radix Base, const auto &Numerator,
          const auto &Denominator>
static Lanes<T> logByRatio(const Split<T> &parts) {
  using Log = LogBase<T, Base>;
  auto x = Reduced<T>::of(parts);
  Lanes<T> denominator = std::size(Denominator) > 3
                             ? estrin(parts.m, Denominator)
                             : horner(parts.m, Denominator);
  Lanes<T> quotient = x.f * x.f / denominator;
  Lanes<T> numerator = hornerInGroups(x.f, scaled<T>(Numerator, Log::slope),
                                      std::size(Numerator) > 4 ? 2 : 1);
  Lanes<T> linear =
      Log::ofTwo == splitUnit<T>
          ? mulAdd(x.f, Log::slope, parts.e)
          : x.addPowerTo(Base == Radix::e ? x.f : x.f * Log::slope, Log::ofTwo);
  return mulAdd(quotient, numerator, linear);
}

template <typename T, Radix Base>
static Lanes<T> tightLog(const Split<T> &x) {
  return logByRatio<T, Base, LogFits<T>::tightNumerator,
                    LogFits<T>::tightDenominator>(x);
}

template <typename T, Radix Base>
static Lanes<T> looseLog(const Split<T> &x) {
  if constexpr (isDouble<T>)
    return logByRatio<T, Base, LogFits<T>::looseNumerator,
                      LogFits<T>::looseDenominator>(x);
  else
    return logByDivisor<Base>(Reduced<T>::of(x));
}

template <typename T>
static Split<T> splitAny(const AnyLane &isUnusual, const Lanes<T> &x) {
  return rarely(isUnusual, centredSplit<T>.ofNormal(x),
                [&] { return centredSplit<T>.ofAny(x); });
}

template <typename T, Lanes<T> (*OfSplit)(const Split<T> &)>
static Lanes<T> ofAny(const Lanes<T> &x) {
  return OfSplit(splitAny(centredSplit<T>.anyIsUnusual(x), x));
}

template <typename T, Radix Base>
static Lanes<T> preciseLogOfAny(const Lanes<T> &x) {
  AnyLane isUnusual = centredSplit<T>.anyIsUnusual(x);
  auto reduced = Reduced<T>::of(splitAny(isUnusual, x));
  return keepInfinities(isUnusual, reduced,
                        Base == Radix::e
                            ? preciseLog<false>(reduced, LogFits<T>::tail)
                            : preciseLogInBase<Base>(reduced));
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

/// log x = e * log 2 - log c + log(1 + r), with c from a table and r = m*c - 1.
/// Zero, infinity, NaN and negative x come through e and m.
template <typename T, Radix Base, const auto &Series>
static Lanes<T> logByTable(const Lanes<T> &x) {
  using Log = LogBase<T, Base>;
  constexpr int indexBits = std::countr_zero(std::size(Log::slices));
  Lanes<T> m = significandOf(x);
  auto [inverse, logarithm] = lookupRow(
      Log::slices, unsignedBitsOf(m) >> (fractionBits<T> - indexBits));
  Lanes<T> r = mulAdd(m, inverse, -1);
  Lanes<T> coarse = mulAdd(exponentOf(x), Log::ofTwo, logarithm);
  Coefficients<T> series = scaled<T>(Series, Log::slope);
  Lanes<T> slope = hornerInGroups(r, llvm::drop_begin(series),
                                  std::size(Series) > 5 ? 2 : 1);
  return mulAdd(r, mulAdd(r, slope, series.front()), coarse);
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
          {.ulp = looseUlp<T>,
           .vectorsInFlight = 2,
           .build = ofAny<T, looseLog<T, Base>>}});
  if constexpr (hasCuts)
    append({{.cut = "normal",
             .domains = {Domain{smallestNormal<T>, largestFinite<T>, false}},
             .vectorsInFlight = 2,
             .build = logOfNormal},
            {.cut = "positive",
             .domains = {Domain{smallestNormal<T>, infinity}},
             .vectorsInFlight = 2,
             .build = logAboveSubnormals}});
  append({{.vectorsInFlight = 2, .build = ofAny<T, tightLog<T, Base>>},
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
