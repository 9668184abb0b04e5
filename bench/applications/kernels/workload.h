// What follows each kernel in its file: its data, and one call on them.

#ifndef FMATH_BENCH_APPLICATIONS_KERNELS_WORKLOAD_H
#define FMATH_BENCH_APPLICATIONS_KERNELS_WORKLOAD_H

#include "../Inputs.h"
#include "real.h"

#include <stddef.h>

enum { Length = 1024 };

/// Sets all data and state. Returns how many elements a run works on.
#define PREPARE int prepare(struct Inputs *inputs)
#define UNIFORM(from, to) ((real)inputs->uniform(inputs, from, to))
#define FILL(array, from, to)                                                  \
  for (size_t i = 0; i < sizeof(array) / sizeof *(array); ++i)                 \
  (array)[i] = UNIFORM(from, to)

/// The benchmark's Loop. `out` has room for one result an element.
#define RUN void run(real *out, const void *unusedX, void *unusedY, size_t n)

/// Starts a page, so that no entrant is luckier with addresses than another.
#define DATA static _Alignas(4096)

/// The compiler learns nothing about the arguments, as if the caller were in
/// another file.
#define CALL(kernel, ...)                                                      \
  __typeof__(kernel) *volatile opaque = kernel;                                \
  opaque(__VA_ARGS__)

#endif
