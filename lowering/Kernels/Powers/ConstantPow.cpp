// pow with a constant exponent or base. LLVM has such forms too, but a marker
// hides the call from it.

#include "lowering/Kernels/Exponential/Exponential.h"
#include "lowering/Kernels/Logarithmic/Splitter.h"
#include "lowering/Kernels/Powers/Pow.h"
#include "lowering/Kernels/Reuse.h"

using namespace fmathc;

// In these, a step that overflows or underflows takes the result with it.

template <typename T>
static Lanes<T> one(const Lanes<T> &x) {
  return fromBits((bitsOf(x) & 0) | bitsOf(T(1)));
}

template <typename T>
static Lanes<T> itself(const Lanes<T> &x) {
  return x;
}

template <typename T>
static Lanes<T> square(const Lanes<T> &x) {
  return x * x;
}

template <typename T>
static Lanes<T> cube(const Lanes<T> &x) {
  if constexpr (isDouble<T>) {
    return square(x) * x;
  } else {
    // The square of the last x with a finite cube rounds up too far.
    constexpr T last = 0x1.965feap42F;
    constexpr T lowered = std::bit_cast<T>(bitsOf(last * last) - 1);
    return select(equal(square(x), last * last), lowered, square(x)) * x;
  }
}

template <typename T>
static Lanes<T> fourthPower(const Lanes<T> &x) {
  return square(square(x));
}

template <typename T>
static Lanes<T> inverse(const Lanes<T> &x) {
  return 1 / x;
}

template <typename T>
static Lanes<T> inverseSquare(const Lanes<T> &x) {
  return square(1 / x);
}

template <typename T>
static Lanes<T> inverseCube(const Lanes<T> &x) {
  return 1 / x / square(x);
}

/// Unlike sqrt, pow drops the sign of -0 and of -inf.
template <typename T>
static Lanes<T> root(const Lanes<T> &x) {
  return select(equal(x, -infinity), infinity, abs(sqrt(x)));
}

template <typename T>
static Lanes<T> fourthRoot(const Lanes<T> &x) {
  return sqrt(root(x));
}

template <typename T>
static Lanes<T> inverseRoot(const Lanes<T> &x) {
  return 1 / root(x);
}

template <typename T>
static Lanes<T> cubedRoot(const Lanes<T> &x) {
  return abs(x) * root(x);
}

// These keep 1 ULP for an x of moderate size. Those that rise take zero too.

static Pair<double> cubeAsPair(const Double &x) {
  auto [squared, missOfSquare] = exactProduct(x, x);
  auto [high, low] = exactProduct(squared, x);
  return {high, mulAdd(missOfSquare, x, low)};
}

static Double inverseOfPair(const Pair<double> &x) {
  Double guess = 1 / x.high;
  return mulAdd(guess, mulAdd(-guess, x.low, residual(-guess, x.high, 1)),
                guess);
}

static Double tightCube(const Double &x) {
  auto [high, low] = cubeAsPair(x);
  return flipSign(abs(high + low), signOf(x));
}

static Double tightFourthPower(const Double &x) {
  auto [squared, miss] = exactProduct(x, x);
  auto [high, low] = exactProduct(squared, squared);
  return high + mulAdd(squared + squared, miss, low);
}

static Double tightInverseSquare(const Double &x) {
  return inverseOfPair(exactProduct(x, x));
}

static Double tightInverseCube(const Double &x) {
  return inverseOfPair(cubeAsPair(x));
}

/// The root halves the error of the quotient.
static Double tightInverseRoot(const Double &x) { return sqrt(1 / x); }

static Double tightCubedRoot(const Double &x) {
  Double rooted = sqrt(x);
  auto [high, low] = exactProduct(x, rooted);
  return high + mulAdd(residual(-rooted, rooted, x), rooted * 0.5, low);
}

/// Within a factor of 2^moderate of 1, the low part of a fourth power is
/// normal.
constexpr int moderate = 128;

/// Form where x is of moderate size, else the general kernel.
template <Double (*Form)(const Double &), bool Rises>
static Double whereModerate(const Double &x, const Double &y) {
  Mask isUnusual =
      Exponent<double>(bitsOf(abs(x)) - bitsOf(1.0), moderate).isUnusual();
  return withTightPow(Rises ? isUnusual & ~equal(x, 0) : isUnusual, x, y,
                      Form(x));
}

namespace {
class Table {
public:
  template <typename T>
  void add(llvm::StringLiteral cut, double y, double ulp,
           BinaryBuild<T> build) {
    kernels.push_back({.ulp = ulp,
                       .cut = cut,
                       .domains = {Domain{}, Domain{y, y, false}},
                       .build = build});
  }

  template <UnaryBuild<float> InFloat, UnaryBuild<double> InDouble>
  void addForm(llvm::StringLiteral cut, double y, double ulp) {
    add(cut, y, ulp, ofBase<float, InFloat>);
    add(cut, y, ulp, ofBase<double, InDouble>);
  }

  /// For a form that misses 1 ULP, with the one that keeps it in double.
  template <UnaryBuild<float> InFloat, UnaryBuild<double> InDouble>
  void addForms(llvm::StringLiteral cut, double y, double ulp,
                BinaryBuild<double> tight) {
    addForm<InFloat, InDouble>(cut, y, ulp);
    add(cut, y, 1, ofBase<float, inDouble<InDouble, Float>>);
    add(cut, y, 1, tight);
    kernels.back().vectorsInFlight = 2;
  }

  template <Base Of, Tier Bound>
  void addBase(llvm::StringLiteral cut, double x) {
    addExponential<float, Of, Bound>(cut, x);
    addExponential<double, Of, Bound>(cut, x);
  }

  std::vector<Kernel> kernels;

private:
  template <typename T, UnaryBuild<T> Form>
  static Lanes<T> ofBase(const Lanes<T> &x, const Lanes<T> &) {
    return Form(x);
  }

  template <typename T, Base Of, Tier Bound>
  void addExponential(llvm::StringLiteral cut, double x) {
    kernels.push_back(
        {.ulp = ulpOf<T>(Bound),
         .cut = cut,
         .domains = {Domain{x, x, false}, Domain{}},
         .vectorsInFlight = 2,
         .build = +[](const Lanes<T> &, const Lanes<T> &y) {
           return within(ulpOf<T>(Bound),
                         Of == Base::Two ? exp2Kernels() : exp10Kernels(), y);
         }});
  }
};
} // namespace

std::vector<Kernel> fmathc::constantPowKernels() {
  Table table;
  table.addForm<one, one>("one", 0, 1);
  table.addForm<itself, itself>("itself", 1, 1);
  table.addForm<square, square>("square", 2, 1);
  table.addForm<inverse, inverse>("inverse", -1, 1);
  table.addForm<root, root>("root", 0.5, 1);
  table.addForm<fourthRoot, fourthRoot>("fourthroot", 0.25, 1);
  table.addForms<cube, cube>("cube", 3, 1.3, whereModerate<tightCube, true>);
  table.addForms<fourthPower, fourthPower>(
      "fourth", 4, 1.92, whereModerate<tightFourthPower, true>);
  table.addForms<inverseSquare, inverseSquare>(
      "inversesquare", -2, 1.92, whereModerate<tightInverseSquare, false>);
  table.addForms<inverseCube, inverseCube>(
      "inversecube", -3, 2.5, whereModerate<tightInverseCube, false>);
  table.addForms<inverseRoot, inverseRoot>(
      "inverseroot", -0.5, 1.5, whereModerate<tightInverseRoot, false>);
  table.addForms<cubedRoot, cubedRoot>("cubedroot", 1.5, 1.3,
                                       whereModerate<tightCubedRoot, true>);
  table.addBase<Base::Two, Tier::Loose>("basetwo", 2);
  table.addBase<Base::Two, Tier::Standard>("basetwo", 2);
  table.addBase<Base::Two, Tier::Tight>("basetwo", 2);
  table.addBase<Base::Ten, Tier::Loose>("baseten", 10);
  table.addBase<Base::Ten, Tier::Standard>("baseten", 10);
  table.addBase<Base::Ten, Tier::Tight>("baseten", 10);
  return table.kernels;
}
