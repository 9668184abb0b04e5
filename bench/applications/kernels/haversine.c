// Great-circle distances from one place to many.

#include "workload.h"

#define EARTH_RADIUS_KM R(6371.0)

struct Place {
  real latitude, longitude;
};

static real radians(real degrees) { return degrees * (PI / 180); }

static real haversine(const struct Place *from, const struct Place *to) {
  real north = radians(to->latitude - from->latitude);
  real east = radians(to->longitude - from->longitude);
  real a = sin(north / 2) * sin(north / 2) + cos(radians(from->latitude)) *
                                                 cos(radians(to->latitude)) *
                                                 sin(east / 2) * sin(east / 2);
  return 2 * EARTH_RADIUS_KM * atan2(sqrt(a), sqrt(1 - a));
}

void distancesFrom(const struct Place *origin, const struct Place *places,
                   size_t count, real *distances) {
  for (size_t i = 0; i < count; i++)
    distances[i] = haversine(origin, &places[i]);
}

DATA struct Place cities[Length];
static const struct Place home = {52.5, 13.375};

PREPARE {
  for (int i = 0; i < Length; i++) {
    cities[i].latitude = UNIFORM(-40, 70);
    cities[i].longitude = UNIFORM(-125, 150);
  }
  return Length;
}

RUN { CALL(distancesFrom, &home, cities, Length, out); }
