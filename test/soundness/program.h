// What a generated program and the runner know of each other.

#ifndef FMATH_TEST_SOUNDNESS_PROGRAM_H
#define FMATH_TEST_SOUNDNESS_PROGRAM_H

#include <stdint.h>

#define PARAMETERS float x, float y, double d, int n, int64_t m
typedef void Program(PARAMETERS);

// Merged calls would take their site from a variable, and lose their own range.
#define OBSERVER __attribute__((nomerge)) void
OBSERVER observeFloat(int site, float value);
OBSERVER observeDouble(int site, double value);
OBSERVER observeInt8(int site, int8_t value);
OBSERVER observeInt16(int site, int16_t value);
OBSERVER observeInt32(int site, int32_t value);
OBSERVER observeInt64(int site, int64_t value);

/// Ends a run of the reference whose behaviour is undefined or unspecified.
_Noreturn void abandonInput(void);

/// Each table ends with a null pointer.
extern Program *const programs[];
extern Program *const references[];

/// The constants that the programs compare with, so that inputs can hit them.
extern const double landmarks[];
extern const int landmarkCount;

#endif
