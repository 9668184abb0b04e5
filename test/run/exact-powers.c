// Results that programs truncate to integers.
//
// RUN: for flags in "" -march=native; do \
// RUN:   %fmathc -O2 $flags -I%inputs %s -lm -o %t && %t || exit 1; \
// RUN: done

#include "check.h"

int main(void) {
  volatile double ten = 10;
  volatile double power = 1;
  for (int i = 0; i <= 22; i++, power *= ten) {
#pragma fmath ulp(3.5)
    EXPECT(log10(power) == i, "log10, %d", i);
    EXPECT(pow(ten, i) == power, "pow, %d", i);
  }
  power = 1;
  for (int i = 0; i <= 10; i++, power *= ten) {
#pragma fmath ulp(3.5)
    EXPECT(log10f((float)power) == (float)i, "log10f, %d", i);
#pragma fmath ulp(1)
    EXPECT(powf((float)ten, (float)i) == power, "powf, %d", i);
  }
  return failures != 0;
}
