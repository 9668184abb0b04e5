// Sets a kernel's precision: FLOAT, LONG_DOUBLE or, by default, double. MIXED
// is float data with double's functions and constants, as when a user leaves
// off the suffix f.

#ifndef FMATH_BENCH_APPLICATIONS_KERNELS_REAL_H
#define FMATH_BENCH_APPLICATIONS_KERNELS_REAL_H

#include <math.h>

#if defined(FLOAT)
typedef float real;
#define SUFFIXED(token) token##f
#elif defined(MIXED)
typedef float real;
#define SUFFIXED(token) token
#elif defined(LONG_DOUBLE)
typedef long double real;
#define SUFFIXED(token) token##l
#else
typedef double real;
#define SUFFIXED(token) token
#endif

/// A floating-point literal.
#define R(literal) SUFFIXED(literal)
#define PI R(3.14159265358979323846)

#define atan2 SUFFIXED(atan2)
#define cos SUFFIXED(cos)
#define erf SUFFIXED(erf)
#define erfc SUFFIXED(erfc)
#define exp SUFFIXED(exp)
#define fabs SUFFIXED(fabs)
#define log SUFFIXED(log)
#define log10 SUFFIXED(log10)
#define pow SUFFIXED(pow)
#define sin SUFFIXED(sin)
#define sqrt SUFFIXED(sqrt)
#define tanh SUFFIXED(tanh)

#endif
