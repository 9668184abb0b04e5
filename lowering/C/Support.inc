// The C that every printed kernel relies on. It includes no header of the C
// library, because it comes before the file's own feature macros.
R"c(#ifndef FMATHC_REWRITING
#if defined __FAST_MATH__ || defined __ASSOCIATIVE_MATH__ || \
    defined __RECIPROCAL_MATH__ || defined __NO_SIGNED_ZEROS__ || \
    defined _M_FP_FAST || (defined __FINITE_MATH_ONLY__ && __FINITE_MATH_ONLY__)
#error "fast-math would delete steps of the math functions below; compile this file without it"
#endif
#ifdef __FLT_EVAL_METHOD__
#define FMATHC_EVALUATION __FLT_EVAL_METHOD__
#elif defined __i386__
#define FMATHC_EVALUATION 2
#else
#include <float.h>
#define FMATHC_EVALUATION FLT_EVAL_METHOD
#endif
#if FMATHC_EVALUATION != 0 && FMATHC_EVALUATION != 16 && FMATHC_EVALUATION != 32
#error "excess precision would break the rounding of the math functions below; on x86, use -msse2 -mfpmath=sse"
#endif
#if defined __clang__ && __clang_major__ >= 18
/* No macro tells of -fno-honor-nans and -fno-honor-infinities. */
#pragma clang diagnostic push
#pragma clang diagnostic error "-Wnan-infinity-disabled"
__attribute__((__unused__)) static inline int fmathc_needs_nan_and_infinity(double x) {
  return __builtin_isnan(x) || __builtin_isinf(x);
}
#pragma clang diagnostic pop
#endif
#endif

/* GCC vectorizes arithmetic under a condition only if it may raise exception
   flags that the source does not, as Clang's code may. No value changes. */
#ifndef FMATHC_KEEPS_EXCEPTIONS
#define FMATHC_KEEPS_EXCEPTIONS 0
#endif
#if !FMATHC_KEEPS_EXCEPTIONS && defined __GNUC__ && !defined __clang__ && __GNUC__ >= 12
#pragma GCC optimize("no-trapping-math")
#endif

typedef float fmathc_f32;
typedef double fmathc_f64;
typedef int fmathc_i32;
typedef long long fmathc_i64;
typedef unsigned fmathc_u32;
typedef unsigned long long fmathc_u64;
typedef char fmathc_needs_types_of_32_and_64_bits
    [sizeof(float) == 4 && sizeof(int) == 4 && sizeof(1.0) == 8 && sizeof(long long) == 8 ? 1 : -1];
typedef char fmathc_needs_twos_complement[(int)0xfffffffeu >> 1 == -1 ? 1 : -1];

#ifndef FMATHC_HAS_FMA
#if (defined __FP_FAST_FMA && defined __FP_FAST_FMAF) || defined __FMA__ || \
    (defined __ARM_FEATURE_FMA && (__ARM_FP & 8))
#define FMATHC_HAS_FMA 1
#else
#define FMATHC_HAS_FMA 0
#endif
#endif

#ifndef FMATHC_MAY_FUSE
#if (defined __x86_64__ || defined __i386__ || defined __arm__) && !defined __FMA__ && \
    !defined __FMA4__ && !defined __FP_FAST_FMAF && !defined __ARM_FEATURE_FMA
#define FMATHC_MAY_FUSE 0
#else
#define FMATHC_MAY_FUSE 1
#endif
#endif

/* Whether long, rare paths are taken for every input, so that loops vectorize. */
#ifndef FMATHC_BRANCH_FREE
#if defined __clang__ || (defined __GNUC__ && !defined __x86_64__ && !defined __arm__)
#define FMATHC_BRANCH_FREE 1
#else
#define FMATHC_BRANCH_FREE 0
#endif
#endif

#ifdef __GNUC__
#define FMATHC_TABLE __attribute__((__unused__)) static const
#define FMATHC_INLINE __attribute__((__unused__, __always_inline__)) static inline
#define FMATHC_LIBM(name) __builtin_##name
#else
#define FMATHC_TABLE static const
#define FMATHC_INLINE static inline
#define FMATHC_LIBM(name) (name)
float (sqrtf)(float), (fmaf)(float, float, float);
double (sqrt)(double), (fma)(double, double, double);
#endif

/* GCC vectorizes a loop around a call, if the function has vector variants. */
#if !FMATHC_BRANCH_FREE && !defined __clang__ && defined __x86_64__ && defined __ELF__ && \
    defined __GNUC__ && __GNUC__ >= 6
#define FMATHC_RARE __attribute__((__noinline__, __const__)) static
#define FMATHC_BY_LANE __attribute__((__noinline__, __const__, __simd__("notinbranch"))) static
#else
#define FMATHC_RARE FMATHC_INLINE
#define FMATHC_BY_LANE FMATHC_INLINE
#endif

/* No macro tells of Clang's -funsafe-math-optimizations. */
#if !defined __clang__ || __clang_major__ < 12
#define FMATHC_PRECISE
#elif defined __x86_64__ || (defined __aarch64__ && __clang_major__ >= 16)
#define FMATHC_PRECISE _Pragma("float_control(precise, on)")
#elif __clang_major__ >= 18
#define FMATHC_PRECISE _Pragma("clang fp reassociate(off) reciprocal(off)")
#else
#define FMATHC_PRECISE _Pragma("clang fp reassociate(off)")
#endif

/* GCC 12 expects any root to set errno, unless it is declared not to. These
   spellings leave the file's own calls as they are. */
#if defined __GNUC__ && !defined __clang__ && defined __FLT32_MANT_DIG__ && __GNUC__ >= 8 && \
    (defined __x86_64__ || defined __aarch64__) && defined __OPTIMIZE__
__extension__ __attribute__((__const__)) _Float32 __builtin_sqrtf32(_Float32);
__extension__ __attribute__((__const__)) _Float64 __builtin_sqrtf64(_Float64);
#define FMATHC_ROOT32 __builtin_sqrtf32
#define FMATHC_ROOT64 __builtin_sqrtf64
#else
#define FMATHC_ROOT32 FMATHC_LIBM(sqrtf)
#define FMATHC_ROOT64 FMATHC_LIBM(sqrt)
#endif

#ifdef __NO_MATH_ERRNO__
#define FMATHC_SETS_ERRNO 0
#else
#define FMATHC_SETS_ERRNO 1
#endif

#define FMATHC_FMA32 FMATHC_LIBM(fmaf)
#define FMATHC_FMA64 FMATHC_LIBM(fma)
#define FMATHC_MASK32(condition) (0u - (fmathc_u32)(condition))
#define FMATHC_MASK64(condition) (0ull - (fmathc_u64)(condition))

#define FMATHC_PRIMITIVES(N, F, I, U, ROOT, SIZE) \
  FMATHC_INLINE U fmathc_bits##N(F x) { union { F f; U u; } both; both.f = x; return both.u; } \
  FMATHC_INLINE F fmathc_real##N(U x) { union { F f; U u; } both; both.u = x; return both.f; } \
  FMATHC_INLINE U fmathc_min##N(U x, U y) { I a = (I)x, b = (I)y; return (U)(a < b ? a : b); } \
  FMATHC_INLINE U fmathc_max##N(U x, U y) { I a = (I)x, b = (I)y; return (U)(a > b ? a : b); } \
  FMATHC_INLINE U fmathc_blend##N(U mask, U x, U y) { return (x & mask) | (y & ~mask); } \
  FMATHC_INLINE F fmathc_select##N(U mask, F x, F y) { \
    return fmathc_real##N(fmathc_blend##N(mask, fmathc_bits##N(x), fmathc_bits##N(y))); \
  } \
  FMATHC_INLINE F fmathc_abs##N(F x) { return SIZE; } \
  /* Converting a float that is out of range would be undefined. */ \
  FMATHC_INLINE F fmathc_below##N(F x, F limit) { \
    return fmathc_select##N(FMATHC_MASK##N(fmathc_abs##N(x) < limit), x, -limit); \
  } \
  /* x, in a form that no compiler fuses into a sum. */ \
  FMATHC_INLINE F fmathc_rounded##N(F x) { \
    return FMATHC_MAY_FUSE ? fmathc_real##N(fmathc_bits##N(x) | FMATHC_MASK##N(x != x)) : x; \
  } \
  /* The root of a size cannot set errno, and so it vectorizes. */ \
  FMATHC_INLINE F fmathc_root##N(F x) { \
    FMATHC_PRECISE \
    return !FMATHC_SETS_ERRNO ? ROOT(x) : fmathc_real##N( \
        fmathc_bits##N(ROOT(fmathc_abs##N(x))) | (fmathc_bits##N(x) & ~(~(U)0 >> 1)) | \
        FMATHC_MASK##N(x < 0)); \
  }
#ifdef __GNUC__
#define FMATHC_SIZE32 __builtin_fabsf(x)
#define FMATHC_SIZE64 __builtin_fabs(x)
#else
#define FMATHC_SIZE32 fmathc_real32(fmathc_bits32(x) << 1 >> 1)
#define FMATHC_SIZE64 fmathc_real64(fmathc_bits64(x) << 1 >> 1)
#endif
FMATHC_PRIMITIVES(32, float, fmathc_i32, fmathc_u32, FMATHC_ROOT32, FMATHC_SIZE32)
FMATHC_PRIMITIVES(64, double, fmathc_i64, fmathc_u64, FMATHC_ROOT64, FMATHC_SIZE64)
)c"
