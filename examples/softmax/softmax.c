#include "softmax.h"

#include <math.h>

void softmax(float *scores, int count) {
  float highest = scores[0];
  for (int i = 1; i < count; i++)
    highest = scores[i] > highest ? scores[i] : highest;
  float sum = 0;
  for (int i = 0; i < count; i++) {
    scores[i] = expf(scores[i] - highest);
    sum += scores[i];
  }
  for (int i = 0; i < count; i++)
    scores[i] /= sum;
}
