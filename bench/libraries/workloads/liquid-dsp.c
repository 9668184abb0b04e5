// An FM receiver: gain control, tuning and demodulation.

#include "workload.h"

#if __has_include(<liquid.h>)
#include <complex.h>
#include <liquid.h>
#include <math.h>

enum { Samples = 4096 };

static float complex received[Samples], leveled[Samples], tuned[Samples];
static float audio[Samples];
static agc_crcf gainControl;
static nco_crcf oscillator;
static freqdem demodulator;

void prepare(void) {
  const float carrier = 0.3F;
  gainControl = agc_crcf_create();
  oscillator = nco_crcf_create(LIQUID_NCO);
  nco_crcf_set_frequency(oscillator, carrier);
  demodulator = freqdem_create(0.25F);

  double phase = 0;
  for (int i = 0; i < Samples; ++i) {
    phase += carrier + sin(0.05 * i) + uniform(-0.2, 0.2);
    received[i] = (float complex)(uniform(0.08, 0.12) * cexp(I * phase));
  }
}

int run(void) {
  agc_crcf_execute_block(gainControl, received, Samples, leveled);
  nco_crcf_mix_block_down(oscillator, leveled, tuned, Samples);
  freqdem_demodulate_block(demodulator, tuned, Samples, audio);
  return Samples;
}

void reportResults(void) {
  // The first angle is taken from a sample of zero.
  for (int i = 1; i < Samples; ++i) {
    report(cabsf(leveled[i]));
    report(audio[i]);
  }
}
#endif
