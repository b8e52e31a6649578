#pragma once

#include <layoutbench/buffer.hpp>
#include <layoutbench/schedules/parts/combine.cuh>
#include <layoutbench/schedules/parts/held.cuh>

// Reduces lines that lie side by side in memory. Where they are too few to fill the GPU, each has
// several threads, which stride along it, and a later pass combines their shares.
namespace layoutbench::detail {

/// The longest line sets the time, so it decides. A share must be long enough to repay that pass.
inline Index threads_per_line(Index line_count, Index longest_size) {
  return larger<Index>(smaller(2 * wave_threads / line_count, longest_size / least_line_share), 1);
}

/// The rows of an interleaved array. Rows past `size_limit` count as empty, and are left to others.
template <class Source>
struct RowLines {
  static constexpr unsigned lanes = 1;
  Source source;
  Index size_limit;

  __device__ Index nth(Index i) const { return lead_of(source).stored_row(i); }
  __device__ Index size(Index leaf) const {
    const Index size = lead_of(source).extents.rows.size(leaf);
    return size > size_limit ? 0 : size;
  }
  template <class Op>
  __device__ auto reader(Index leaf, const Op& op) const {
    const RowId id = lead_of(source).extents.template row_id<Lead<Source>::rank>(leaf);
    return [&, id](Index column) { return map_on_device(cursor_at(source, id, column), op); };
  }
};

/// The columns of a rectangular array.
template <class Source>
struct ColumnLines {
  static constexpr unsigned lanes = Lead<Source>::Mapping::contiguous_rows ? 1 : warp_lanes;
  Source source;

  __device__ Index nth(Index i) const { return i; }
  __device__ Index size(Index) const { return lead_of(source).rows(); }
  template <class Op>
  __device__ auto reader(Index column, const Op& op) const {
    return [&, column](Index leaf) {
      const Index plane_rows = lead_of(source).extents.planes.max_size;
      const Index plane = Lead<Source>::rank == 2 ? 0 : leaf / plane_rows;
      return map_on_device(cursor_at(source, {plane, leaf - plane * plane_rows}, column), op);
    };
  }
};

/// The output of an earlier pass, as lines again.
template <class Result>
struct PartialLines {
  static constexpr unsigned lanes = 1;
  const Result* partials;
  Index line_count;
  Index shares;

  __device__ Index nth(Index i) const { return i; }
  __device__ Index size(Index) const { return shares; }
  template <class Op>
  __device__ auto reader(Index line, const Op&) const {
    return [this, line](Index i) { return partials[i * line_count + line]; };
  }
};

/// `nth(i)` of the `Lines` is the i-th in memory. Its `lanes` neighbouring threads work as one: a
/// warp where a line's own elements are the neighbours in memory, else a single thread.
template <class Lines, class Op, class Result>
__global__ void __launch_bounds__(block_threads, resident_blocks(line_blocks, sizeof(Result)))
    reduce_line_shares(Lines lines, Index line_count, Index shares, Op op, Result* out) {
  constexpr unsigned lanes = Lines::lanes;
  const Index own = global_thread() / lanes;
  const unsigned lane = threadIdx.x % lanes;
  const Index share = own / line_count;
  if (share >= shares) return;
  const Index line = lines.nth(own - share * line_count);
  const auto part = combine_strided<Result>(share * lanes + lane, lines.size(line), shares * lanes,
                                            op, lines.reader(line, op));
  const Result total = combine_lanes(part, lanes, op);
  if (lane == 0) out[share * line_count + line] = total;
}

template <class Lines, class Op, class Result>
void reduce_lines(const char* name, const Lines& lines, Index line_count, Index longest_size,
                  const Op& op, Result* out, const Stream& stream) {
  const Index shares = threads_per_line(line_count * Lines::lanes, longest_size / Lines::lanes);
  Buffer partials(Memory::scratch, shares == 1 ? 0 : line_count * shares * sizeof(Result), stream);
  launch(name, reduce_line_shares<Lines, Op, Result>,
         blocks_for(line_count * shares * Lines::lanes), stream, lines, line_count, shares, op,
         shares == 1 ? out : partials.data<Result>());
  if (shares == 1) return;
  reduce_lines(name, PartialLines<Result>{partials.data<Result>(), line_count, shares}, line_count,
               shares, op, out, stream);
  partials.release();
}

}  // namespace layoutbench::detail
