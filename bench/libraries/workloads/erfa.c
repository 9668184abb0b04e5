// Where stars appear to an observer, in the course of a night.

#include "workload.h"

#if __has_include(<erfa.h>)
#include <erfa.h>
#include <erfam.h>

enum { Stars = 8, Angles = 6 };

static struct Star {
  double ascension, declination, dayFraction;
  double observed[Angles];
} stars[Stars];

void prepare(void) {
  for (int i = 0; i < Stars; ++i)
    stars[i] = (struct Star){uniform(0, ERFA_D2PI), uniform(-1.5, 0.5),
                             uniform(0, 0.4)};
}

int run(void) {
  const double properMotion = 1e-6, parallax = 0.1, radialVelocity = 55;
  const double julianDay = 2458849.5, ut1MinusUtc = -0.177;
  const double longitude = -1.229, latitude = -0.43, height = 2635;
  const double polarMotion = 1e-6;
  const double pressure = 745, celsius = 12, humidity = 0.2, micrometers = 0.55;
  for (struct Star *star = stars; star < stars + Stars; ++star) {
    double *out = star->observed;
    eraAtco13(star->ascension, star->declination, properMotion, properMotion,
              parallax, radialVelocity, julianDay, star->dayFraction,
              ut1MinusUtc, longitude, latitude, height, polarMotion,
              polarMotion, pressure, celsius, humidity, micrometers, &out[0],
              &out[1], &out[2], &out[3], &out[4], &out[5]);
  }
  return Stars;
}

void reportResults(void) {
  for (int i = 0; i < Stars; ++i)
    for (int angle = 0; angle < Angles; ++angle)
      report(stars[i].observed[angle]);
}
#endif
