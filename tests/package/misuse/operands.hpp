#pragma once

// What the statements in CMakeLists.txt and valid.cu work on. Nothing here is ever linked.
#include <layoutbench/layoutbench.hpp>

#include <string>
#include <vector>

#ifdef __CUDACC__
#define DEVICE __device__
#else
#define DEVICE
#endif

namespace lb = layoutbench;

extern const lb::Shape shape;
extern lb::Flat<float> a;
extern lb::Flat<int> counts;
extern lb::Pitched<float> grid;
extern lb::Buffer buffer;
extern float* out;
extern int* int_out;
extern float** table;
extern std::vector<float> values;
extern std::vector<std::vector<float>> nested;

void halve(float& x);
float add(float x, float y);

struct Same {
  DEVICE float operator()(float x) const { return x; }
};
struct OnHost {
  void operator()(float& x, lb::Place) const { x = 1; }
};
struct Plus {
  DEVICE float operator()(float x, float y) const { return x + y; }
};
struct HalvesIntoInt : lb::Sum<int> {
  DEVICE float map(float x) const { return x / 2; }
};
struct DeducedIdentity : lb::Sum<float> {
  DEVICE auto identity() const { return 0.f; }
};
