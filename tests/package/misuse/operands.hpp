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
extern lb::Position<2>* places;
extern std::vector<float> values;
extern std::vector<std::vector<float>> nested;
extern std::vector<std::vector<double>> doubles;

void halve(float& x);
float add(float x, float y);

struct Same {
  DEVICE float operator()(float x) const { return x; }
};
struct Plus {
  DEVICE float operator()(float x, float y) const { return x + y; }
};
struct Pick {
  DEVICE void operator()(lb::Index, float) const {}
};
struct Centre {
  DEVICE float operator()(const lb::Neighbourhood<float, 2>& around) const { return around.centre; }
};
struct Length {
  template <class Row>
  DEVICE int operator()(const Row& row) const {
    return static_cast<int>(row.size());
  }
};

struct NotConst {
  DEVICE void operator()(float& x) { x = 0; }
};
struct NotConstSum : lb::Sum<float> {
  DEVICE float combine(float x, float y) { return x + y; }
};
struct OnlyOverlap : Length {
  DEVICE lb::Index overlap() const { return 1; }
};
