#pragma once

#include <layoutbench/schedules/parts/staged_tile.cuh>

namespace layoutbench::detail {

/// Stages separate rows as one total for each chunk: a few neighbouring elements of one row. A
/// thread looks up a row once for a whole chunk, and the elements never pass through shared memory.
template <class Rows, class Total>
class RowChunks {
  static constexpr unsigned width = chunk_elements(Rows::CursorType::element_bytes);
  static constexpr unsigned capacity = Rows::capacity / width + tile_rows;
  static constexpr unsigned word_count = divide_up(capacity, 32);
  static_assert(word_count <= block_threads);

 public:
  __device__ RowChunks() {}

  /// This needs no prefix sum and leaves room enough, and it gives even an empty row a chunk.
  __device__ unsigned first_chunk(unsigned row) const { return begins_[row] / width + row; }

  /// The whole block calls this, and may read everything afterwards.
  template <class Op>
  __device__ void load(const Rows& rows, const Tile& tile, const Op& op) {
    const auto clear_marks = [&] {
      if (threadIdx.x < word_count) words_[threadIdx.x].marks = 0;
      if (threadIdx.x == 0) begins_[0] = 0;
      __syncthreads();
    };
    origins_.find(rows.source, tile, clear_marks, [&](unsigned row, unsigned begin, unsigned end) {
      return mark(row, begin, end);
    });
    __syncthreads();

    const unsigned up_to_own = ~0U >> (31 - threadIdx.x % 32);
    const unsigned count = tile.element_count / width + tile.row_count;
#pragma unroll 1
    for (unsigned chunk = threadIdx.x; chunk < count; chunk += block_threads) {
      const Word word = words_[chunk / 32];
      const unsigned row = word.row + __popc(word.marks & up_to_own);
      const auto first = static_cast<int>((chunk - row) * width + begins_[row] % width);
      const int size = begins_[row + 1] - first;
      typename Rows::CursorType at{};
      if (size > 0) at = origins_.at(rows.source, tile, row, first, 0);
      totals[chunk] = combine_batch<Total, width, false>(size, 1, op, at);
    }
    __syncthreads();
  }

  PacketSlots<Total, capacity> totals;

 private:
  /// For 32 chunks: the first one's row, and a bit for each of the others that starts a row.
  struct alignas(8) Word {
    unsigned row;
    unsigned marks;
  };

  /// Returns the row's slot among the origins.
  __device__ unsigned mark(unsigned row, unsigned begin, unsigned end) {
    begins_[row + 1] = static_cast<std::uint16_t>(end);
    const unsigned first = begin / width + row;
    if (first % 32 != 0) atomicOr(&words_[first / 32].marks, 1U << first % 32);
#pragma unroll 1
    for (unsigned word = (first + 31) / 32; word <= (end / width + row) / 32; ++word)
      words_[word].row = row;
    return row;
  }

  OriginsOf<Rows> origins_;
  Word words_[word_count];
  std::uint16_t begins_[tile_rows + 1];
};

}  // namespace layoutbench::detail
