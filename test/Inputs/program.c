// A small program that succeeds only with a right expf. Linked without -lm, it
// also shows that the call was replaced.

#include <math.h>
#include <stdio.h>

enum { Count = 101 };
static float input[Count], output[Count];
static volatile float step = 0.125F;

int main(void) {
  for (int i = 0; i < Count; i++)
    input[i] = step * (float)i;
  for (int i = 0; i < Count; i++)
    output[i] = expf(input[i]);
  printf("e = %.5f\n", output[8]);
  return !(output[0] == 1 && output[80] > 22026.45F && output[80] < 22026.48F);
}
