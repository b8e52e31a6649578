#include "inputs/support/sparse_rows.hpp"

#include <algorithm>
#include <array>
#include <limits>
#include <numeric>
#include <span>

#include "inputs/support/allocation.hpp"
#include "inputs/support/messages.hpp"

namespace layoutbench::bench::inputs {
namespace {

/// Moves each item to its row, in order. Row r starts at `next[r]`, which ends up at its end.
template <class T>
void scatter(const Dataset& from, Dataset& to, std::span<const std::int32_t> rows,
             std::span<Index> next) {
  const T* const source = reinterpret_cast<const T*>(from.values.data());
  T* const target = reinterpret_cast<T*>(to.values.data());
  for (Index i = 0; i < rows.size(); ++i) {
    const Index place = next[static_cast<Index>(rows[i])]++;
    target[place] = source[i];
    to.columns[place] = from.columns[i];
  }
}

template <class T>
void sort_by_column(Dataset& dataset, std::span<const Index> offsets) {
  T* const values = reinterpret_cast<T*>(dataset.values.data());
  std::int32_t* const columns = dataset.columns.data();
  std::vector<std::pair<std::int32_t, T>> entries;
  for (Index row = 0; row + 1 < offsets.size(); ++row) {
    const Index begin = offsets[row];
    const Index end = offsets[row + 1];
    if (std::is_sorted(columns + begin, columns + end)) continue;
    entries.clear();
    for (Index i = begin; i < end; ++i) entries.emplace_back(columns[i], values[i]);
    std::ranges::stable_sort(entries, {}, &std::pair<std::int32_t, T>::first);
    for (Index i = begin; i < end; ++i) std::tie(columns[i], values[i]) = entries[i - begin];
  }
}

template <class T>
void sort_entries(Dataset& dataset, std::span<const std::int32_t> rows, std::span<Index> offsets) {
  if (!std::ranges::is_sorted(rows)) {
    Dataset sorted;
    sorted.values = unset_bytes(dataset.values.size(), "sorting the entries");
    sorted.columns = zeros<std::int32_t>(rows.size(), "sorting the entries");
    scatter<T>(dataset, sorted, rows, offsets);
    std::shift_right(offsets.begin(), offsets.end(), 1);
    offsets[0] = 0;
    dataset.values = std::move(sorted.values);
    dataset.columns = std::move(sorted.columns);
  }
  sort_by_column<T>(dataset, offsets);
}

}  // namespace

void require_room_for_matrix(Index row_count, Index column_count, Index entry_count) {
  constexpr Index most = std::numeric_limits<std::int32_t>::max();
  if (row_count > most || column_count > most) {
    reject("the matrix is {} x {}, but the limit is {} rows and as many columns", row_count,
           column_count, most);
  }
  // An entry's row, and its column and value both before and after sorting.
  constexpr Index entry_bytes = 4 + 2 * (4 + 8);
  const std::string what =
      fmt::format("a matrix of {} rows and {} entries", row_count, entry_count);
  require_memory(entry_count, entry_bytes, what);
  require_memory(entry_count * entry_bytes + row_count * sizeof(Index), 1, what);
}

void sort_into_rows(Dataset& dataset, std::span<const std::int32_t> rows, Index row_count) {
  std::vector<Index> offsets = zeros<Index>(row_count + 1, "the row offsets");
  for (const std::int32_t row : rows) ++offsets[static_cast<Index>(row) + 1];
  std::partial_sum(offsets.begin(), offsets.end(), offsets.begin());
  if (bytes_of(dataset.type) == 4) {
    sort_entries<std::array<std::byte, 4>>(dataset, rows, offsets);
  } else {
    sort_entries<std::array<std::byte, 8>>(dataset, rows, offsets);
  }
  dataset.shape = Shape(Level::from_offsets(std::move(offsets)));
}

}  // namespace layoutbench::bench::inputs
