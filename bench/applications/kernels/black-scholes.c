// Prices of European options by the Black-Scholes formula.

#include "workload.h"

struct Option {
  real spot, strike, rate, volatility, years;
  int isPut;
};

static real normalCdf(real x) { return R(0.5) * erfc(-x / sqrt(R(2.0))); }

static real price(const struct Option *option) {
  real spread = option->volatility * sqrt(option->years);
  real drift = option->rate + R(0.5) * option->volatility * option->volatility;
  real d1 =
      (log(option->spot / option->strike) + drift * option->years) / spread;
  real d2 = d1 - spread;
  real discounted = option->strike * exp(-option->rate * option->years);
  if (option->isPut)
    return discounted * normalCdf(-d2) - option->spot * normalCdf(-d1);
  return option->spot * normalCdf(d1) - discounted * normalCdf(d2);
}

void priceOptions(real *restrict prices, const struct Option *restrict options,
                  int count) {
  for (int i = 0; i < count; i++)
    prices[i] = price(&options[i]);
}

enum { Options = 512 };
DATA struct Option book[Options];

PREPARE {
  for (int i = 0; i < Options; i++) {
    book[i].spot = UNIFORM(50, 150);
    book[i].strike = UNIFORM(50, 150);
    book[i].rate = UNIFORM(0.01, 0.08);
    book[i].volatility = UNIFORM(0.1, 0.6);
    book[i].years = UNIFORM(0.1, 3);
    book[i].isPut = UNIFORM(-1, 1) < 0;
  }
  return Options;
}

RUN { CALL(priceOptions, out, book, Options); }
