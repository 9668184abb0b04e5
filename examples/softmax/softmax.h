#ifndef SOFTMAX_H
#define SOFTMAX_H

// Turns `count` scores, at least one, into probabilities.
void softmax(float *scores, int count);

#endif // SOFTMAX_H
