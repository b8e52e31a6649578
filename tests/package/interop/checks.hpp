#pragma once

#include <layoutbench/buffer.hpp>

#include <string>
#include <vector>

namespace lb = layoutbench;

using Rows = std::vector<std::vector<int>>;

/// Prints the outcome. One failure makes the program fail.
void check(bool passed, const std::string& what);
void skip(const std::string& what, const std::string& why);

/// Values from 1 to 1000 that depend on their place.
Rows rectangle(lb::Index row_count, lb::Index column_count, int seed = 0);
/// Empty rows, short rows, and one that needs many blocks.
Rows ragged(lb::Index row_count, int seed = 0);
std::vector<int> row_sums(const Rows& rows);

template <class Change>
Rows changed(Rows rows, const Change& change) {
  for (std::vector<int>& row : rows) {
    for (int& element : row) element = change(element);
  }
  return rows;
}

template <class Array>
typename Array::Nested downloaded(const Array& array, const lb::Stream& stream) {
  typename Array::Nested nested;
  array.download(nested, stream);
  return nested;
}

/// Device memory for results, filled with -1.
class Results {
 public:
  Results(lb::Index count, const lb::Stream& stream);
  int* device() const { return buffer_.data<int>(); }
  std::vector<int> host() const;

 private:
  lb::Index count_;
  lb::Stream stream_;
  lb::Buffer buffer_;
};

void check_first_capture(const lb::Stream& stream);
void check_earlier_work(const lb::Stream& stream);
void check_callers_error(const lb::Stream& stream);
void check_default_stream();
void check_other_contexts();
void check_lambdas(const lb::Stream& stream);
void check_mdspan(const lb::Stream& stream);
void check_thrust_and_cub(const lb::Stream& stream);
void check_old_kernel(const lb::Stream& stream);
void check_conversions(const lb::Stream& stream);
void check_pinned_transfers(const lb::Stream& stream);
void check_two_threads();
