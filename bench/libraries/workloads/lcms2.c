// Converts float pixels from sRGB to Lab.

#include "workload.h"

#if __has_include(<lcms2.h>)
#include <lcms2.h>

enum { Pixels = 2048, Values = 3 * Pixels };

static float rgb[Values], lab[Values];
static cmsHTRANSFORM transform;

void prepare(void) {
  transform = cmsCreateTransform(cmsCreate_sRGBProfile(), TYPE_RGB_FLT,
                                 cmsCreateLab4Profile(NULL), TYPE_Lab_FLT,
                                 INTENT_PERCEPTUAL, 0);
  for (int i = 0; i < Values; ++i)
    rgb[i] = (float)uniform(0, 1);
}

int run(void) {
  cmsDoTransform(transform, rgb, lab, Pixels);
  return Pixels;
}

void reportResults(void) {
  for (int i = 0; i < Values; ++i)
    report(lab[i]);
}
#endif
