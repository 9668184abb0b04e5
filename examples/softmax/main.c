#include "softmax.h"

#include <stdio.h>

enum { Count = 100 };

int main(void) {
  float scores[Count];
  for (int i = 0; i < Count; i++)
    scores[i] = (float)i;
  softmax(scores, Count);
  printf("the best of %d has probability %.5f\n", Count, scores[Count - 1]);
  return 0;
}
