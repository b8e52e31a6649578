#pragma once

#include <layoutbench/schedules/parts/own_tile.cuh>

namespace layoutbench::detail {

/// Tells each position of a tile which row it is in, with no search. It lives in shared memory. A
/// bit marks the last position of each row, so the marks before a position count the rows before
/// its own. Empty rows have no mark, and do not count.
template <unsigned Positions>
class RowMarks {
 public:
  /// The whole block calls this, and may read everything afterwards.
  __device__ void build(const TileOffsets& offsets) {
    const auto clear_marks = [&] {
      if (threadIdx.x <= word_count) words_[threadIdx.x].marks = 0;
      __syncthreads();
    };
    offsets.each_end(clear_marks, [&](unsigned, unsigned end) {
      if (end != 0) atomicOr(&words_[(end - 1) / 32].marks, 1U << (end - 1) % 32);
    });
    __syncthreads();
    if (threadIdx.x < warp_lanes) count_marks();
    __syncthreads();
  }

  /// The rows before that of position `own + ahead`. `ahead` is a multiple of 32.
  __device__ unsigned rows_before(int own, int ahead = 0) const {
    const Word word = words_[(own >> 5) + ahead / 32];
    return word.rows_before + __popc(word.marks & ~(~0U << (own & 31)));
  }

  /// As a RowOrigins slot.
  __device__ unsigned operator()(unsigned, int begin, unsigned) const { return rows_before(begin); }

  /// The marks of 32 positions from this one on.
  __device__ unsigned from(unsigned position) const {
    const Word* word = &words_[position / 32];
    return static_cast<unsigned>((std::uint64_t{word[1].marks} << 32 | word[0].marks) >>
                                 position % 32);
  }

 private:
  static constexpr unsigned lane_words = divide_up(Positions, Index{32} * warp_lanes);
  static constexpr unsigned word_count = lane_words * warp_lanes;
  static_assert(word_count < block_threads);

  struct alignas(8) Word {
    unsigned marks;
    unsigned rows_before;
  };

  __device__ void count_marks() {
    Word* const words = &words_[threadIdx.x * lane_words];
    unsigned counts[lane_words + 1] = {};
#pragma unroll
    for (unsigned i = 0; i < lane_words; ++i) counts[i + 1] = counts[i] + __popc(words[i].marks);
    const unsigned total = scan_lanes(counts[lane_words], threadIdx.x, warp_lanes, Adding{});
#pragma unroll
    for (unsigned i = 0; i < lane_words; ++i)
      words[i].rows_before = total - counts[lane_words] + counts[i];
  }

  Word words_[word_count + 1];
};

}  // namespace layoutbench::detail
