// Calls of each form, against long double. It prints nothing if all is well.
#define _GNU_SOURCE 1 // NOLINT(bugprone-reserved-identifier)
#include <float.h>
#include <math.h>
#include <stdio.h>
#ifndef __TINYC__
#include <complex.h>
#endif

static int failures;

static void check(const char *name, double x, double got, long double exact,
                  double epsilon, double tiniest) {
  double rounded = epsilon == FLT_EPSILON ? (float)exact : (double)exact;
  if (got == rounded || (got != got && exact != exact) ||
      fabsl(got - exact) <= 5 * (epsilon * fabsl(exact) + tiniest))
    return;
  printf("%s(%a) = %a, not %La\n", name, x, got, exact);
  ++failures;
}
#define FLOAT(name, got, exact)                                                \
  check(name, x, got, exact, FLT_EPSILON, 0x1p-149)
#define DOUBLE(name, got, exact)                                               \
  check(name, x, got, exact, DBL_EPSILON, 0x1p-1074)

static void checkAt(float x, float y) {
  double wide = x, sine, cosine;
  // tcc cannot convert two arguments of one call to long double.
  long double longX = x, longY = y;
  FLOAT("expf", expf(x), expl(x));
  FLOAT("logf", logf(x), logl(x));
  FLOAT("sinf", sinf(x), sinl(x));
  FLOAT("acosf", acosf(x), acosl(x));
  FLOAT("powf", powf(x, y), powl(longX, longY));
  FLOAT("floorf", floorf(x), floorl(x));
  FLOAT("ldexpf", ldexpf(x, -130), ldexpl(x, -130));
  DOUBLE("exp", exp(wide), expl(x));
  DOUBLE("erf", erf(wide), erfl(x));
  DOUBLE("sqrt", sqrt(wide), sqrtl(x));
  DOUBLE("fmod", fmod(wide, y), fmodl(longX, longY));
  sincos(wide, &sine, &cosine);
  DOUBLE("sincos", sine, sinl(x));
  DOUBLE("sincos", cosine, cosl(x));
#ifndef __TINYC__
  if (isfinite(x)) {
    float complex z = x + y * I;
    FLOAT("cabsf", cabsf(z), cabsl(z));
    FLOAT("cargf", cargf(z), cargl(z));
    FLOAT("cexpf", cimagf(cexpf(z)), cimagl(cexpl(z)));
  }
#endif
}

int main(void) {
  const float sizes[] = {0,     0x1p-149f, 1e-20f,   0.3f, 1,
                         2.5f,  88.7f,     104,      710,  1e6f,
                         1e30f, FLT_MAX,   INFINITY, NAN};
  for (unsigned i = 0; i < sizeof sizes / sizeof *sizes; ++i) {
    checkAt(sizes[i], 1.7f);
    checkAt(-sizes[i], -3);
  }
  return failures != 0;
}
