// Solves Kepler's equation, M = E - e sin E, by Newton's method.

#include "workload.h"

enum { NewtonSteps = 4 };

void solveKepler(real *restrict eccentricAnomaly,
                 const real *restrict meanAnomaly,
                 const real *restrict eccentricity, int count) {
  for (int i = 0; i < count; i++) {
    real mean = meanAnomaly[i], e = eccentricity[i];
    real anomaly = mean + e * sin(mean);
    for (int step = 0; step < NewtonSteps; step++)
      anomaly -= (anomaly - e * sin(anomaly) - mean) / (1 - e * cos(anomaly));
    eccentricAnomaly[i] = anomaly;
  }
}

DATA real anomalies[Length], eccentricities[Length];

PREPARE {
  FILL(anomalies, 0, 2 * M_PI);
  FILL(eccentricities, 0, 0.6);
  return Length;
}

RUN { CALL(solveKepler, out, anomalies, eccentricities, Length); }
