// What each library's workload defines. Its file is empty without the library's
// header, so that it can be linted before anything is fetched.

#ifndef FMATH_BENCH_LIBRARIES_WORKLOADS_WORKLOAD_H
#define FMATH_BENCH_LIBRARIES_WORKLOADS_WORKLOAD_H

void prepare(void);
/// The part that is timed. Returns how many elements it worked on.
int run(void);
/// Calls report() with each result of the last run.
void reportResults(void);

double uniform(double from, double to);
void report(double result);

#endif
