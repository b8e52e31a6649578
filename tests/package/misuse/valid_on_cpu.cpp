// In a file that nvcc does not compile, plain lambdas and functions are valid too.
#include "valid.cu"  // NOLINT(bugprone-suspicious-include)

void plain_functions() {
  lb::for_each(a, halve);
  lb::for_each(a, &halve);
  lb::reduce_rows(a, lb::reduction(0.f, Same{}, add), out);
  lb::for_rows(a, OnlyOverlap{}, int_out);
}
