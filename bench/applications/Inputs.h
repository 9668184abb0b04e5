// Where an application draws its inputs. The benchmark does the arithmetic, so
// that every build of a kernel gets the same numbers. Both C and C++ read this.

#ifndef FMATH_BENCH_APPLICATIONS_INPUTS_H
#define FMATH_BENCH_APPLICATIONS_INPUTS_H

struct Inputs {
  double (*uniform)(struct Inputs *, double from, double to);
};

#endif
