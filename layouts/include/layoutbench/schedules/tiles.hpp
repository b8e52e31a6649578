#pragma once

#include <layoutbench/detail/facts.hpp>
#include <layoutbench/schedules/parts/launch.hpp>

#ifdef LB_LAUNCH
#include <layoutbench/schedules/parts/reduce_tiles.cuh>
#include <layoutbench/schedules/parts/row_windows.cuh>
#include <layoutbench/schedules/parts/sweep_tiles.cuh>
#include <layoutbench/schedules/parts/update_tiles.cuh>

#include <tuple>
#endif

namespace layoutbench::detail {

/// Each block takes a tile of the plan, so blocks do equal work on any row lengths. It reads the
/// tile with neighbouring threads on neighbouring elements, and finds the rows in shared memory.
struct TilesSchedule {
  static constexpr Schedule::Kind kind = Schedule::tiles;
  static constexpr const char* name = "tiles";
  static constexpr const char* summary =
      "a block for each 16 KiB of whole rows; a longer row is cut up";

  static constexpr const char* why_not(const Facts& job) {
    if (!job.is(Pattern::scan_rows, Pattern::update_rows)) {
      if (!job.is(Pattern::for_each, Pattern::reduce_rows, Pattern::for_rows)) return other_pattern;
      if (!job.contiguous_rows) return "it needs contiguous rows";
    }
    return fits(job) ? nullptr : "a tile would not fit in shared memory";
  }

 private:
  /// A block has 48 KiB, of which the marks and the warps' carries take up to 6.
  static constexpr bool fits(const Facts& job) {
    if (job.pattern == Pattern::for_each) return true;
    const Index capacity = tile_elements(job.element_bytes);
    const bool is_mapped = !job.plain || job.pattern == Pattern::scan_rows;
    const Index staged = capacity * (is_mapped ? job.result_bytes : job.element_bytes);
    const Index chunks = (capacity / chunk_elements(job.pair_bytes) + tile_rows) * job.result_bytes;
    const Index origins = tile_rows * job.origin_bytes();
    Index bytes = staged + origins;
    if (job.pattern == Pattern::update_rows)
      bytes += smaller<Index>(capacity, tile_rows) * job.result_bytes;
    if (job.pattern == Pattern::reduce_rows && !job.always_solid)
      bytes = larger(staged, chunks + origins);
    return larger(job.pair_bytes, job.result_bytes) <= 256 && bytes <= Index{42} << 10;
  }
};

#ifdef LB_LAUNCH

template <class Source, class Op>
void start(TilesSchedule, const Call<Pattern::for_each>& call, const Source& source, const Op& op) {
  const SeparateRows<Source> rows{source, plan_of(source)};
  launch(call.name, update_tiles<Source, Op>, rows.plan.tile_count, call.stream, rows, op);
}

template <class Source, class Op, class Out>
void start(TilesSchedule, const Call<Pattern::scan_rows>& call, const Source& source, const Op& op,
           const Out& out, Scan scan) {
  using Total = IdentityOf<Op>;
  constexpr bool mapped = !std::is_same_v<CursorOf<Source>, CursorOf<Out>>;
  const auto block = solid_cursor(out);
  const auto run = [&](const auto& rows) {
    using Rows = std::decay_t<decltype(rows)>;
    const auto target = std::get<Rows::solid>(std::tie(out, block));
    Buffer totals =
        totals_for_pieces(call.name, rows, op, Join::earlier_to_each_piece, call.stream);
    launch(call.name, scan_tiles<mapped, Rows, std::decay_t<decltype(target)>, Op, Total>,
           rows.plan.tile_count, call.stream, rows, target, op, scan == Scan::exclusive,
           totals.data<Total>());
    totals.release();
  };
  with_rows(source, run, block.first != nullptr);
}

template <class ViewType, class Op, class Update>
void start(TilesSchedule, const Call<Pattern::update_rows>& call, const ViewType& view,
           const Op& op, const Update& update) {
  using Total = IdentityOf<Op>;
  with_rows(view, [&](const auto& rows) {
    Buffer totals = totals_for_pieces(call.name, rows, op, Join::row_to_each_piece, call.stream);
    launch(call.name, update_tiles_by_totals<std::decay_t<decltype(rows)>, Op, Update, Total>,
           rows.plan.tile_count, call.stream, rows, op, update, totals.data<Total>());
    totals.release();
  });
}

template <class Source, class Op, class Result>
void start(TilesSchedule, const Call<Pattern::reduce_rows>& call, const Source& source,
           const Op& op, Result* out) {
  with_rows(source, [&](const auto& rows) {
    join_long_rows(call.name, rows, op, Join::row_to_out, out, call.stream, [&](Result* partials) {
      launch(call.name, reduce_tiles<std::decay_t<decltype(rows)>, Op, Result>,
             rows.plan.tile_count, call.stream, rows, op, partials, out);
    }).release();
  });
}

/// A thread takes each staged row. Of a long one, a functor with windows gets only the first piece.
template <class Rows, class Op, class Result>
__global__ void __launch_bounds__(block_threads) visit_tiles(Rows rows, Op op, Result* out) {
  using T = typename Rows::CursorType::First;
  const Tile tile = own_tile(rows);
  out += tile.first_row;
  if (!tile.is_piece()) {
    __shared__ StagedTile<Rows, T> staged;
    __shared__ OriginsOf<Rows> origins;
    const T* values = tile.element_count != 0 ? staged.load(rows, tile, op, origins) : nullptr;
    const TileOffsets offsets(rows.extents().rows, tile);
    for (unsigned row = threadIdx.x; row < tile.row_count; row += block_threads) {
      const unsigned begin = offsets.begin(row);
      out[row] = op(RowSpan<T, unsigned>{values + begin, offsets.begin(row + 1) - begin});
    }
  } else if (threadIdx.x < warp_lanes && first_column_of(rows.extents(), tile) == 0) {
    if constexpr (takes_windows<Op>) {
      const Result total = combine_piece<Result>(rows, tile, op);
      if (threadIdx.x == 0) *out = total;
    } else if (threadIdx.x == 0) {
      *out = op(RowSpan<T>{rows.cursors(tile)(0).first, rows.extents().rows.size(tile.first_row)});
    }
  }
}

template <class ViewType, class Op, class Result>
void start(TilesSchedule, const Call<Pattern::for_rows>& call, const ViewType& view, const Op& op,
           Result* out) {
  with_rows(view, [&](auto rows) {
    launch(call.name, visit_tiles<decltype(rows), Op, Result>, rows.plan.tile_count, call.stream,
           rows, op, out);
  });
  if constexpr (takes_windows<Op>) finish_long_rows(call.name, view, op, out, call.stream);
}

#endif

}  // namespace layoutbench::detail
