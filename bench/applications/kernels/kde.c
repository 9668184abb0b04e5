// Gaussian kernel density estimation.

#include "workload.h"

struct Estimator {
  const real *samples;
  int count;
  real bandwidth;
};

void estimateDensity(const struct Estimator *kde, const real *points,
                     real *density, int count) {
  for (int i = 0; i < count; i++) {
    real sum = 0;
    for (int j = 0; j < kde->count; j++) {
      real u = (points[i] - kde->samples[j]) / kde->bandwidth;
      sum += exp(R(-0.5) * u * u);
    }
    density[i] = sum / ((real)kde->count * kde->bandwidth * sqrt(2 * PI));
  }
}

enum { Points = 16, Samples = 500 };
DATA real observations[Samples], grid[Points];
static struct Estimator estimator = {observations, Samples};

PREPARE {
  // Distant samples underflow in float, as they do in practice.
  estimator.bandwidth = UNIFORM(0.3, 0.3);
  FILL(observations, -4, 4);
  FILL(grid, -4, 4);
  return Points * Samples;
}

RUN { CALL(estimateDensity, &estimator, grid, out, Points); }
