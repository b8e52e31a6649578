#pragma once

#include <layoutbench/detail/facts.hpp>
#include <layoutbench/schedules/parts/launch.hpp>
#include <layoutbench/schedules/tiles.hpp>

#ifdef LB_LAUNCH
#include <layoutbench/schedules/parts/reduce_lines.cuh>
#include <layoutbench/schedules/parts/update_lines.cuh>
#include <layoutbench/schedules/parts/without_offsets.hpp>
#endif

namespace layoutbench::detail {

/// For lines that lie side by side in memory: the rows of an interleaved array, or the columns of a
/// row-major one. The columns of an interleaved array get a warp in place of each thread.
struct LinesSchedule {
  static constexpr Schedule::Kind kind = Schedule::lines;
  static constexpr const char* name = "lines";
  static constexpr const char* summary = "neighbouring threads on neighbouring rows or columns";

  static constexpr const char* why_not(const Facts& job) {
    if (job.pattern == Pattern::reduce_columns) return nullptr;
    if (!job.is(Pattern::for_each, Pattern::reduce_rows)) return other_pattern;
    // It also takes what is too wide for tiles.
    return job.contiguous_rows && !TilesSchedule::why_not(job) ? "it is for interleaved rows"
                                                               : nullptr;
  }
};

#ifdef LB_LAUNCH

/// A few very long rows would leave the GPU to their few threads, so a block takes each of their
/// pieces instead. That wastes most of each sector, and pays only where they are the exception.
/// The limit is below 2^31.
template <class ViewType>
Index line_limit(const ViewType& view) {
  const Index longest = view.extents.rows.max_size;
  const bool is_usual = longest / 8 <= view.extents.element_count / view.rows();
  return is_usual && longest < Index{1} << 31 ? longest
                                              : smaller<Index>(longest, capacity_of<ViewType>);
}

template <class Source, class Op>
void start(LinesSchedule, const Call<Pattern::for_each>& call, const Source& source, const Op& op) {
  const auto& view = lead_of(source);
  const Index limit = line_limit(view);
  const Index threads = round_up(view.rows(), warp_lanes);
  const Index shares = updaters_per_line(threads, limit);
  launch(call.name, update_line_shares<Source, Op>, blocks_for(threads * shares), call.stream,
         source, static_cast<unsigned>(limit), static_cast<unsigned>(shares), op);
  if (view.extents.rows.max_size <= limit) return;
  const SeparateRows<Source> rows{source, plan_of(source)};
  launch(call.name, update_pieces<Source, Op>, rows.plan.tile_count, call.stream, rows, op);
}

template <class Source, class Op, class Result>
__global__ void __launch_bounds__(block_threads)
    reduce_pieces(SeparateRows<Source> rows, Op op, Result* partials) {
  const Tile tile = own_tile(rows);
  if (tile.is_piece()) reduce_run(rows, tile, op, partials + blockIdx.x);
}

template <class Source, class Op, class Result>
void start(LinesSchedule, const Call<Pattern::reduce_rows>& call, const Source& source,
           const Op& op, Result* out) {
  const Extents& extents = lead_of(source).extents;
  const Index limit = line_limit(lead_of(source));
  reduce_lines(call.name, RowLines<Source>{source, limit}, extents.rows.count, limit, op, out,
               call.stream);
  if (extents.rows.max_size <= limit) return;
  const SeparateRows<Source> rows{source, plan_of(source)};
  join_long_rows(call.name, rows, op, Join::row_to_out, out, call.stream, [&](Result* partials) {
    launch(call.name, reduce_pieces<Source, Op, Result>, rows.plan.tile_count, call.stream, rows,
           op, partials);
  }).release();
}

template <class Source, class Op, class Result>
void start(LinesSchedule, const Call<Pattern::reduce_columns>& call, const Source& source,
           const Op& op, Result* out) {
  const auto& view = lead_of(source);
  auto plain = without_offsets(source);
  reduce_lines(call.name, ColumnLines<decltype(plain)>{plain}, view.extents.rows.max_size,
               view.rows(), op, out, call.stream);
}

#endif

}  // namespace layoutbench::detail
