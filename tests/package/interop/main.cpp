// The library together with other CUDA code, on a real GPU. It uses no managed memory.
#include <iostream>
#include <numeric>

#include "checks.hpp"

namespace {

constexpr int exit_skipped = 77;
int failure_count = 0;

std::vector<int> row_of(lb::Index row, lb::Index size, int seed) {
  std::vector<int> values(size);
  for (lb::Index c = 0; c < size; ++c) {
    values[c] = static_cast<int>((row * 131 + c * 17 + seed) % 1000) + 1;
  }
  return values;
}

}  // namespace

void check(bool passed, const std::string& what) {
  std::cout << (passed ? "ok       " : "FAILED   ") << what << '\n' << std::flush;
  if (!passed) ++failure_count;
}

void skip(const std::string& what, const std::string& why) {
  std::cout << "skipped  " << what << ": " << why << '\n';
}

Rows rectangle(lb::Index row_count, lb::Index column_count, int seed) {
  Rows rows;
  for (lb::Index r = 0; r < row_count; ++r) rows.push_back(row_of(r, column_count, seed));
  return rows;
}

Rows ragged(lb::Index row_count, int seed) {
  Rows rows;
  for (lb::Index r = 0; r < row_count; ++r) {
    rows.push_back(row_of(r, r == row_count / 2 ? 20'001 : r * 7 % 90, seed));
  }
  return rows;
}

std::vector<int> row_sums(const Rows& rows) {
  std::vector<int> sums;
  for (const auto& row : rows) sums.push_back(std::accumulate(row.begin(), row.end(), 0));
  return sums;
}

Results::Results(lb::Index count, const lb::Stream& stream)
    : count_(count), stream_(stream), buffer_(lb::Memory::device, count * sizeof(int), stream) {
  stream.runtime().set_bytes(device(), 0xff, count * sizeof(int), stream.handle());
}

std::vector<int> Results::host() const {
  std::vector<int> values(count_);
  stream_.runtime().copy(values.data(), device(), count_ * sizeof(int), lb::Direction::to_host,
                         stream_.handle());
  return values;
}

int main() try {
  lb::Runtime* gpu = lb::open_gpu(0);
  if (gpu == nullptr) {
    skip("everything", "there is no GPU");
    return exit_skipped;
  }
  const lb::Stream stream(gpu->create_stream());
  // Before anything else has needed scratch memory.
  check_first_capture(stream);
  check_earlier_work(stream);
  check_callers_error(stream);
  check_default_stream();
  check_old_kernel(stream);
  check_lambdas(stream);
  check_mdspan(stream);
#ifdef LAYOUTBENCH_WITH_CUB
  check_thrust_and_cub(stream);
#else
  skip("Thrust and CUB", "the toolkit has no CUB");
#endif
  check_conversions(stream);
  check_pinned_transfers(stream);
  check_two_threads();
  stream.synchronize();
  gpu->destroy_stream(stream.handle());
  check_other_contexts();
  return failure_count == 0 ? 0 : 1;
} catch (const std::exception& error) {
  std::cerr << "FAILED   " << error.what() << '\n';
  return 1;
}
