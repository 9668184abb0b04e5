#include "lowering/Kernels/Logarithmic/Log1p.h"

#include "lowering/Kernels/Kernel.h"

#include "llvm/ADT/SmallVectorExtras.h"

#include <cmath>

using namespace fmathc;

template <typename T>
static LogArgument<T> reduce(const Lanes<T> &x) {
  return reduceOnePlus(x, x + 1, [&] { return centredSplit<T>.ofAny(x + 1); });
}

static Float looseLog1p(const Float &x) {
  return logByPolynomial<Radix::e>(reduce(x));
}

static Double looseDoubleLog1p(const Double &x) {
  return logByAtanh(reduce(x), LogFits<double>::looseTail);
}

template <typename T>
static Lanes<T> log1pOfAny(const Lanes<T> &x) {
  return tightLog1p(reduce(x));
}

template <typename T>
static Lanes<T> log1pInPairs(const Lanes<T> &x) {
  return preciseLog1p<false>(Pair<T>{x, 0}, x + 1,
                             [&] { return centredSplit<T>.ofAny(x + 1); });
}

llvm::ArrayRef<Kernel> fmathc::log1pKernels() {
  static constexpr Kernel kernels[] = {
      {.ulp = looseUlp<float>, .build = looseLog1p},
      {.build = log1pOfAny<float>},
      {.ulp = 1, .build = log1pInPairs<float>},
      {.ulp = looseUlp<double>, .build = looseDoubleLog1p},
      {.build = log1pOfAny<double>},
      {.ulp = 1, .vectorsInFlight = 2, .build = log1pInPairs<double>},
  };
  return kernels;
}

std::vector<double> fmathc::onePlusSeams() {
  std::vector<double> seams;
  for (double lowest :
       {centredSplit<double>.lowest, exactSplit<double, false>.lowest})
    for (int power : {-2, -1, 0, 1, 2, 3, 4, 53, 54, 513})
      seams.push_back(std::ldexp(lowest, power) - 1);
  return seams;
}

llvm::ArrayRef<double> fmathc::log1pSeams() {
  static const auto seams =
      llvm::map_to_vector(onePlusSeams(), [](double t) { return std::abs(t); });
  return seams;
}
