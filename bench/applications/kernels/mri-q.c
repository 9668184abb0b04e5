// The Q matrix of MRI reconstruction: a Fourier sum over scattered samples.

#include "workload.h"

struct KSample {
  real kx, ky, kz, magnitude;
};

void computeQ(int voxels, const real *restrict x, const real *restrict y,
              const real *restrict z, int count,
              const struct KSample *restrict samples, real *restrict qReal,
              real *restrict qImaginary) {
  for (int v = 0; v < voxels; v++) {
    real re = 0, im = 0;
    for (int k = 0; k < count; k++) {
      real phase =
          2 * PI *
          (samples[k].kx * x[v] + samples[k].ky * y[v] + samples[k].kz * z[v]);
      re += samples[k].magnitude * cos(phase);
      im += samples[k].magnitude * sin(phase);
    }
    qReal[v] = re;
    qImaginary[v] = im;
  }
}

enum { Voxels = 16, Samples = 512 };
DATA struct KSample trajectory[Samples];
static real xs[Voxels], ys[Voxels], zs[Voxels];

PREPARE {
  FILL(xs, -0.5, 0.5);
  FILL(ys, -0.5, 0.5);
  FILL(zs, -0.5, 0.5);
  for (int k = 0; k < Samples; k++) {
    trajectory[k].kx = UNIFORM(-32, 32);
    trajectory[k].ky = UNIFORM(-32, 32);
    trajectory[k].kz = UNIFORM(-32, 32);
    trajectory[k].magnitude = UNIFORM(0, 1);
  }
  return Voxels * Samples;
}

RUN {
  CALL(computeQ, Voxels, xs, ys, zs, Samples, trajectory, out, out + Voxels);
}
