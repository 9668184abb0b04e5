/* Macros for fmathc's pragmas and ranges. With any other compiler they do
   nothing, so a project may ship a copy of this file. */

#ifndef FMATH_H
#define FMATH_H

#if defined(__has_include) && !defined(__cplusplus) && !defined(__OBJC__)
#if __has_include(<fmathc-present.h>)
/* Defined when the compiler is fmathc. */
#define FMATH_AVAILABLE 1
#endif
#endif

#ifdef FMATH_AVAILABLE
#define FMATH_PRAGMA(text) _Pragma(#text)
#else
#define FMATH_PRAGMA(text)
#endif

/* FMATH_ULP(3.5) or FMATH_ULP(off): as `#pragma fmath ulp(...)`, except that
   the bound may itself be a macro. */
#define FMATH_ULP(bound) FMATH_PRAGMA(fmath ulp(bound))

/* FMATH_FIT(abs = 1e-5), FMATH_FIT(rel = 1e-5) or FMATH_FIT(off): the same for
   `#pragma fmath fit(...)`. FMATH_FIT_EITHER(1e-6, 1e-5) gives both bounds. */
#define FMATH_FIT(bound) FMATH_PRAGMA(fmath fit(bound))
/* NOLINTBEGIN(bugprone-macro-parentheses): a pragma takes bare numbers. */
#define FMATH_FIT_EITHER(absolute, relative)                                   \
  FMATH_PRAGMA(fmath fit(abs = absolute, rel = relative))
/* NOLINTEND(bugprone-macro-parentheses) */

/* A statement that promises lowest <= value <= highest, and so no NaN. If that
   is false, the behaviour is undefined; -fsanitize=builtin reports it. None of
   the arguments may have a side effect, as they need not be evaluated. */
#ifdef FMATH_AVAILABLE
#define FMATH_RANGE(value, lowest, highest)                                    \
  __builtin_assume((lowest) <= (value) && (value) <= (highest))
#else
#define FMATH_RANGE(value, lowest, highest)                                    \
  ((void)sizeof((lowest) <= (value) && (value) <= (highest)))
#endif

#endif /* FMATH_H */
