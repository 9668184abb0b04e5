#ifndef FMATHC_TEST_FEATURES_H
#define FMATHC_TEST_FEATURES_H

void sines(float *y, const float *x, int n);
void powers(double *y, const float *x, int n);
void logsOfPositives(float *y, const float *x, int n);
float sumOfGaussians(const float *x, int n);
void gelus(float *y, const float *x, int n);
void rotation(float x, int isBackwards, float *sine, float *cosine);
float modulus(float x, int isImaginary);
float magnitude(float x, int isWanted);

#endif // FMATHC_TEST_FEATURES_H
