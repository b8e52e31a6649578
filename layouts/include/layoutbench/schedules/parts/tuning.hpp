#pragma once

#include <layoutbench/detail/plan.hpp>

// The sizes that the schedules' kernels are built with. The tile's are in detail/plan.hpp.
namespace layoutbench::detail {

inline constexpr unsigned block_threads = 256;
inline constexpr unsigned warp_lanes = 32;
inline constexpr unsigned all_lanes = 0xffffffffU;

/// About the threads that a large GPU holds at once. Work is split until there are this many.
inline constexpr Index wave_threads = Index{1} << 18;

/// Stores that cover only part of a 32-byte sector cost as much as several whole ones, so a warp's
/// accesses start on this boundary wherever the schedule can arrange it.
inline constexpr unsigned line_bytes = 128;

/// Packets that a thread updates in a solid block. Reading and writing in place, more than one is
/// 5% slower; only reading, fewer than four is.
inline constexpr unsigned solid_update_packets = 1;
inline constexpr unsigned solid_read_packets = 4;
/// Packets, and single elements, that a thread has in flight in a tile.
inline constexpr unsigned row_packets = 2;
inline constexpr unsigned row_update_elements = 4;
/// Elements of a tile that a thread looks up at once.
inline constexpr int walk_batch = 4;

/// Elements that a thread loads before it uses any, at `most`. A zip's bytes are those of a pair.
LB_HOST_DEVICE constexpr unsigned elements_in_flight(Index element_bytes, unsigned most) {
  return static_cast<unsigned>(smaller<Index>(larger<Index>(64 / element_bytes, 1), most));
}

/// Neighbouring elements of one row that a thread reduces at a time. They are odd, so that a warp's
/// reads fall in different banks of the L1 cache.
LB_HOST_DEVICE constexpr unsigned chunk_elements(Index element_bytes) {
  if (element_bytes <= 12) return element_bytes <= 4 ? 9 : 5;
  return element_bytes <= 20 ? 3 : 1;
}

/// A staged row with more than this for each of its lanes is left to the whole warp.
inline constexpr unsigned serial_elements = 64;

/// The least that one of several threads reduces of a line.
inline constexpr unsigned least_line_share = 48;

inline constexpr unsigned line_update_elements = 8;
/// Where several threads update an interleaved row, each takes this many neighbouring columns at a
/// time. Taking turns column by column scatters the stores over DRAM, and is 18% slower.
inline constexpr unsigned line_stretch = 32;

/// Elements of a row that one of its lanes gives to a functor at a time, besides the overlap.
inline constexpr unsigned window_elements = 16;
/// A string with more than this for each of its lanes is left to the whole warp, unless such
/// strings have more than `most_outlier_lanes` of its lanes already.
inline constexpr Index outlier_text_elements = 128;
inline constexpr unsigned most_outlier_lanes = 8;

/// The most columns of a band, and the most steps of a thread's stretch. It searches once for each.
inline constexpr Index band_columns = 32;
inline constexpr Index band_steps = 128;

/// Planes that a block of the stencil covers, so that most neighbours there are in its L1 cache.
inline constexpr unsigned march_planes = 2;

/// Lines that a thread of the stencil crosses, and those whose neighbours it holds at once.
inline constexpr unsigned march_lines = 16;
inline constexpr unsigned march_steps = 4;

/// For __launch_bounds__: the blocks that should share an SM, which sets the registers that each
/// may use. The figures suit 4-byte and 8-byte elements on SMs of 2048 threads.
LB_HOST_DEVICE constexpr unsigned resident_blocks(unsigned wanted, Index element_bytes) {
  if (element_bytes > 8) return 1;
#if defined(__CUDA_ARCH__) && \
    (__CUDA_ARCH__ == 800 || __CUDA_ARCH__ == 900 || __CUDA_ARCH__ == 1000)
  return wanted;
#else
  return smaller(wanted, 4U);
#endif
}

inline constexpr unsigned streaming_blocks = 8;
inline constexpr unsigned mapping_blocks = 6;
inline constexpr unsigned lane_blocks = 6;
inline constexpr unsigned line_blocks = 4;
inline constexpr unsigned band_blocks = 4;
inline constexpr unsigned march_blocks = 4;

}  // namespace layoutbench::detail
