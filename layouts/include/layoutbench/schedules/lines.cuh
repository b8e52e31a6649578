#pragma once

#include <layoutbench/buffer.hpp>
#include <layoutbench/schedules/combine.cuh>
#include <layoutbench/schedules/later_pass.cuh>
#include <layoutbench/schedules/plain_cases.hpp>
#include <layoutbench/schedules/tiles.hpp>

// The schedule for lines that lie side by side in memory: the columns of a row-major array, or the
// rows of an interleaved one. Neighbouring threads take neighbouring lines. Where lines are too few
// to fill the GPU, each has several threads, which stride along it. The columns of an interleaved
// array go the same way, with a warp in place of each thread.
namespace layoutbench::detail {

/// The longest line sets the time, so it decides.
inline Index threads_per_line(Index line_count, Index longest_size) {
  constexpr Index wanted_threads = Index{1} << 19;
  // Sharing a line costs a second pass, which short lines do not repay, least of all many.
  if (longest_size < 96) return 1;
  const Index least_elements_per_thread = line_count < wanted_threads / 8 ? 32 : 128;
  const Index threads =
      smaller(wanted_threads / line_count, longest_size / least_elements_per_thread);
  return threads == 0 ? 1 : threads;
}

template <class Result>
struct PartialLines;

template <class Lines, class Result>
inline constexpr bool is_later_pass = std::is_same_v<Lines, PartialLines<Result>>;

/// `Lines` has `size(line)`, `place(line)`, and `read(place, index, op)` for a mapped element. Its
/// `lanes` neighbouring threads work as one: a warp where a line's own elements are the neighbours
/// in memory, else a single thread. `in_step` asks for combine_in_step.
template <class Lines, class Op, class Result>
__global__ void __launch_bounds__(block_threads, resident_blocks(line_blocks, sizeof(Result)))
    reduce_line_shares(Lines lines, Index line_count, Index shares, Op op, Result* out) {
  let_later_pass_start();
  constexpr unsigned lanes = Lines::lanes;
  const Index own = global_thread() / lanes;
  const unsigned lane = threadIdx.x % lanes;
  const Index share = own / line_count;
  if (share >= shares) return;
  const Index line = own - share * line_count;
  const auto place = lines.place(line);
  const auto read = [&](Index i) { return lines.read(place, i, op); };
  const Index first = share * lanes + lane;
  if constexpr (is_later_pass<Lines, Result>) wait_for_earlier_pass();
  const Result total = combine_lanes(
      Lines::in_step ? combine_in_step<Result>(first, lines.size(line), shares * lanes, op, read)
                     : combine_strided<Result>(first, lines.size(line), shares * lanes, op, read),
      lanes, op);
  if (lane == 0) out[own] = total;
}

/// The output of an earlier pass, as lines again.
template <class Result>
struct PartialLines {
  static constexpr unsigned lanes = 1;
  static constexpr bool in_step = false;
  const Result* partials;
  Index line_count;
  Index shares;

  __device__ Index place(Index line) const { return line; }
  __device__ Index size(Index) const { return shares; }
  template <class Op>
  __device__ Result read(Index line, Index i, const Op&) const {
    return partials[i * line_count + line];
  }
};

template <class Lines, class Op, class Result>
void reduce_lines(const char* name, const Lines& lines, Index line_count, Index longest_size,
                  const Op& op, Result* out, const Stream& stream, Index least_shares = 1);

/// Calls `first_pass(results)`, whose kernel leaves a line's result for each of its shares at
/// `share * line_count + line`, and then combines each line's into `out`.
template <class Op, class Result, class FirstPass>
void with_shares(const char* name, Index line_count, Index shares, const Op& op, Result* out,
                 const Stream& stream, const FirstPass& first_pass) {
  if (shares == 1) return first_pass(out);
  Buffer partials(Memory::scratch, line_count * shares * sizeof(Result), stream);
  first_pass(partials.data<Result>());
  reduce_lines(name, PartialLines<Result>{partials.data<Result>(), line_count, shares}, line_count,
               shares, op, out, stream);
  partials.release();
}

template <class Lines, class Op, class Result>
void reduce_lines(const char* name, const Lines& lines, Index line_count, Index longest_size,
                  const Op& op, Result* out, const Stream& stream, Index least_shares) {
  if (line_count == 0) return;
  const Index shares = larger(
      least_shares, threads_per_line(line_count * Lines::lanes, longest_size / Lines::lanes));
  with_shares(name, line_count, shares, op, out, stream, [&](Result* results) {
    const auto kernel = reduce_line_shares<Lines, Op, Result>;
    const Index blocks = blocks_for(line_count * shares * Lines::lanes);
    if constexpr (is_later_pass<Lines, Result>) {
      launch_later_pass(name, kernel, blocks, stream, lines, line_count, shares, op, results);
    } else {
      launch(name, kernel, blocks, stream, lines, line_count, shares, op, results);
    }
  });
}

/// A few very long rows would leave the GPU to their few threads, so a block takes each of their
/// pieces instead. That wastes most of each sector, and pays only where they are the exception.
/// The limit is below 2^31.
template <class ViewType>
Index interleaved_row_limit(const ViewType& view) {
  const Index longest = view.extents.rows.max_size;
  return longest < Index{1} << 31 && has_even_warps(view.extents, 8)
             ? longest
             : tile_elements(sizeof(typename ViewType::Element));
}

/// The rows of an interleaved array. Rows past `size_limit` count as empty, and are left to others.
template <class Source, bool InStep = false>
struct RowLines {
  static constexpr unsigned lanes = 1;
  static constexpr bool in_step = InStep;
  Source source;
  Index size_limit;

  __device__ RowId place(Index leaf) const {
    return lead_of(source).extents.template row_id<Lead<Source>::rank>(leaf);
  }
  __device__ Index size(Index leaf) const {
    const Index size = lead_of(source).extents.rows.size(leaf);
    return size > size_limit ? 0 : size;
  }
  template <class Op>
  __device__ auto read(RowId id, Index column, const Op& op) const {
    return cursor_at(source, id, column).map(op);
  }
};

/// The columns of a rectangular array.
template <class ViewType>
struct ColumnLines {
  static constexpr unsigned lanes = ViewType::Mapping::contiguous_rows ? 1 : warp_lanes;
  static constexpr bool in_step = false;
  ViewType view;

  __device__ Index place(Index column) const { return column; }
  __device__ Index size(Index) const { return view.rows(); }
  template <class Op>
  __device__ auto read(Index column, Index leaf, const Op& op) const {
    const Index plane = ViewType::rank == 2 ? 0 : leaf / view.extents.planes.max_size;
    return op.map(*view.address({plane, leaf - plane * view.extents.planes.max_size}, column));
  }
};

}  // namespace layoutbench::detail
