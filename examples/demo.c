#include <math.h>

// The activation of a neural network's layer.
void activate(float *y, const float *x, int n) {
  for (int i = 0; i < n; ++i)
    y[i] = tanhf(x[i]);
}
