/* fmathc's pragmas as macros. With any other compiler they do nothing, so a
   project may ship a copy of this file. */

#ifndef FMATH_H
#define FMATH_H

#if defined(__has_include) && !defined(__cplusplus)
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

#endif /* FMATH_H */
