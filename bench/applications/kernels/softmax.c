// Softmax of each row of a matrix.

#include "workload.h"

void softmax(real *restrict out, const real *restrict logits, size_t rows,
             size_t columns) {
  for (size_t row = 0; row < rows; row++) {
    const real *x = logits + row * columns;
    real *y = out + row * columns;

    real largest = x[0];
    for (size_t i = 1; i < columns; i++)
      if (x[i] > largest)
        largest = x[i];

    real sum = 0;
    for (size_t i = 0; i < columns; i++) {
      y[i] = exp(x[i] - largest);
      sum += y[i];
    }
    for (size_t i = 0; i < columns; i++)
      y[i] /= sum;
  }
}

enum { Rows = 4, Columns = 250 };
DATA real scores[Rows * Columns];

PREPARE {
  FILL(scores, -10, 10);
  return Rows * Columns;
}

RUN { CALL(softmax, out, scores, Rows, Columns); }
