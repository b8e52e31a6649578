// A libcuda.so.1 from before the toolkits that we build with. The runtime asks for no more than
// this. NOLINTBEGIN(readability-identifier-naming)
extern "C" int cuInit(unsigned /*flags*/) { return 0; }

extern "C" int cuDriverGetVersion(int* version) {
  *version = 10020;
  return 0;
}
// NOLINTEND(readability-identifier-naming)
