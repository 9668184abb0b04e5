// Runs each loop on many lengths and overlaps, and prints a hash of all it did.

#include "loops.h"

#include <setjmp.h>
#include <stdint.h>
#include <stdio.h>

enum { Size = 1200 };

static real memory[3 * Size];
static int places[Size];
static uint64_t hash;
static int observations;
static real *observed;
static jmp_buf leave;

void note(real value) {
  union {
    double value;
    uint64_t bits;
  } wide = {isnan(value) ? 99 : value};
  hash = (hash ^ wide.bits ^ hash >> 29) * 0x100000001b3U;
}

void observe(real value) {
  note(value);
  if (observed)
    observed[observations % 50] += 1;
  if (++observations == 100)
    longjmp(leave, 1);
}

static void runOnce(Loop *loop, int n, int m, int outAt, int mayOverlap) {
  srand(n);
  for (int i = 0; i < 3 * Size; i++)
    memory[i] = (real)(i * 37 % 101 - 50) / 29;
  for (int i = 0; i < Size; i++)
    places[i] = i * 11 % 23;
  observations = 0;
  observed = mayOverlap ? memory + Size : NULL;
  if (!setjmp(leave))
    loop(memory + outAt, memory + 8, memory + Size, places, n, m, (real)0.7);
  for (int i = 0; i < 3 * Size; i++)
    note(memory[i]);
}

void enlist(const char *name, Loop *loop, int mayOverlap) {
  static const int lengths[] = {0, 1, 3, 9, 31, 64, 65, 150};
  static const int starts[] = {2 * Size + 8, 8, 9, 5, 30, Size, Size + 3};
  hash = 0;
  for (int i = 0; i < 8; i++)
    for (int j = 0; j < (mayOverlap ? 7 : 1); j++)
      runOnce(loop, lengths[i], (i + j) * 5 % 13, starts[j], mayOverlap);
  printf("%s %llx\n", name, (unsigned long long)hash);
}

int main(void) { return 0; }
