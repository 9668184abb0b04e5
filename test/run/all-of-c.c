// Constructs outside the raised subset pass through, beside replaced calls.

// REQUIRES: x86-64
// DEFINE: %{run} = -fmath-ulp=3.5 -fexceptions %s -o %t && %t
// RUN: %fmathc -O0 -g %{run}
// RUN: %fmathc -O2 -g %{run}
// RUN: %fmathc -O0 -fmath-ulp=3.5 -fexceptions --emit=mlir %s | fmathc-opt
// RUN: %fmathc -O2 -fmath-ulp=3.5 -fexceptions --emit=mlir-opt %s | fmathc-opt

#include "../Inputs/check.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdatomic.h>

static volatile float zero;

NOINLINE static float computedGoto(int which) {
  static void *const labels[] = {&&first, &&second};
  float value = zero;
  goto *labels[which];
first:
  value = expf(value);
second:
  return value + cosf(zero);
}

NOINLINE static float asmGoto(void) {
  int flag;
  __asm__ goto("movl $1, %0; jmp %l1" : "=r"(flag) : : : taken);
  return -1;
taken:
  return expf(zero) + (float)flag;
}

NOINLINE static float sharedCases(int which) {
  float value = expf(zero);
  switch (which) {
  case 1:
  case 5:
  case 9:
    return value;
  case 2 ... 4:
    return tanhf(zero);
  default:
    return -1;
  }
never:
  return logf(value);
}

NOINLINE static float wideLabels(long long which) {
  switch (which) {
  case -3:
    return expf(zero);
  case 1LL << 40:
    return tanhf(zero);
  default:
    return -1;
  }
}

NOINLINE static float variadic(int count, ...) {
  float values[count];
  va_list list;
  va_start(list, count);
  for (int i = 0; i < count; i++)
    values[i] = expf((float)va_arg(list, double));
  va_end(list);
  return values[0] + values[count - 1];
}

static jmp_buf landing;
NOINLINE static float longJump(void) {
  if (setjmp(landing))
    return cosf(zero);
  longjmp(landing, 1);
}

static void bump(float **total) { **total += 1; }
static void (*volatile mayThrow)(float **) = bump;
NOINLINE static void cleanup(float *total) {
  __attribute__((cleanup(bump))) float *held = total;
  mayThrow(&held);
  *held += expf(zero);
}

struct Mixed {
  unsigned bits : 3;
  long double wide;
  _Complex float pair;
};
typedef float Four __attribute__((vector_size(16)));
static _Thread_local _Atomic int counter;

NOINLINE static struct Mixed otherTypes(struct Mixed in, __int128 huge) {
  Four lanes = {expf(zero), 2, 3, 4};
  lanes = lanes * lanes + (Four){1, 0, 1, 0};
  in.bits += atomic_fetch_add(&counter, 1) + (int)(huge >> 100);
  in.wide += lanes[0];
  in.pair += ({ cosf(zero); });
  return in;
}

int main(void) {
  EXPECT(computedGoto(0) == 2 && computedGoto(1) == 1, "computed goto");
  EXPECT(asmGoto() == 2, "asm goto");
  EXPECT(sharedCases(5) == 1 && sharedCases(3) == 0 && sharedCases(7) == -1,
         "switch");
  volatile long long label = -3;
  EXPECT(wideLabels(label) == 1, "wide labels");
  EXPECT(variadic(2, 0.0, 0.0) == 2, "variable arguments");
  EXPECT(longJump() == 1, "longjmp");
  float total = 0;
  cleanup(&total);
  EXPECT(total == 3, "cleanup");
  struct Mixed got = otherTypes((struct Mixed){1, 1, 1}, (__int128)1 << 100);
  EXPECT(got.bits == 2 && got.wide == 3 && got.pair == 2, "other types");
  return failures != 0;
}
