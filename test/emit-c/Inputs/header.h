#include <math.h>

#define ALIAS expf
static inline float inHeader(float x) { return tanhf(x); }
