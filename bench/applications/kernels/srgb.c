// Encodes an RGBA image of linear light with the sRGB curve.

#include "workload.h"

struct Image {
  int width, height;
  real *pixels;
};

static real encode(real linear) {
  if (linear <= R(0.0031308))
    return R(12.92) * linear;
  return R(1.055) * pow(linear, 1 / R(2.4)) - R(0.055);
}

void encodeImage(const struct Image *image, real *encoded) {
  for (int i = 0; i < image->width * image->height; i++) {
    for (int channel = 0; channel < 3; channel++)
      encoded[4 * i + channel] = encode(image->pixels[4 * i + channel]);
    encoded[4 * i + 3] = image->pixels[4 * i + 3];
  }
}

DATA real pixels[Length];
static const struct Image tile = {16, Length / 16 / 4, pixels};

PREPARE {
  // A tenth of the picture is in deep shadow.
  for (int i = 0; i < Length; i++)
    pixels[i] = i < Length / 10 ? UNIFORM(0, 0.005) : UNIFORM(0, 1);
  return Length;
}

RUN { CALL(encodeImage, &tile, out); }
