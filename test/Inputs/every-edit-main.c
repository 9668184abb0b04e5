// Checks the functions of every-edit.c against libm in a wider type.

#include "check.h"
#include "every-edit.h"

static void checkLoops(const float *x) {
  float y[Length];
  double wide[Length];
  sines(y, x, Length);
  for (int i = 0; i < Length; i++)
    EXPECT(isWithin(y[i], sinl(x[i]), 3.5), "sin(%a)", x[i]);

  powers(wide, x, Length - 1);
  for (int i = 0; i < Length - 1; i++)
    EXPECT(fabsl(wide[i] / powl(1.5 + i, x[i]) - 1) <= 0x1p-52, "pow, %d", i);

  logsOfPositives(y, x, Length);
  for (int i = 0; i < Length; i++)
    EXPECT(x[i] <= 0 || isWithin(y[i], logl(x[i]), 3.5), "log(%a)", x[i]);

  gelus(y, x, Length);
  for (int i = 0; i < Length; i++)
    EXPECT(fabsl(y[i] - x[i] * (1 + erfl(x[i] * 0.70710678F)) / 2) <= 1e-5,
           "gelu(%a)", x[i]);

  long double sum = 0;
  for (int i = 0; i < Length; i++)
    sum += expl(-x[i] * x[i]);
  EXPECT(isWithin(sumOfGaussians(x, Length), sum, Length), "sum");
}

int main(void) {
  float x[Length];
  for (int i = 0; i < Length; i++)
    x[i] = (float)(i - 70) / 16;
  x[Length - 1] = 1e18F;
  checkLoops(x);

  for (int i = 0; i < Length; i++) {
    float sine;
    float cosine;
    int isOdd = i % 2;
    rotation(x[i], isOdd, &sine, &cosine);
    EXPECT(isWithin(sine, sinl(isOdd ? -x[i] : x[i]), 3.5) &&
               isWithin(cosine, cosl(x[i]), 3.5),
           "sincos(%a)", x[i]);
    EXPECT(isWithin(modulus(x[i], isOdd), fabsf(x[i]), 3.5), "cabs(%a)", x[i]);
    EXPECT(magnitude(x[i], isOdd) == (isOdd || x[i] > 1 ? fabsf(x[i]) : 0),
           "|%a|", x[i]);
  }
  return failures != 0;
}
