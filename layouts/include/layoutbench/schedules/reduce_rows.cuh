#pragma once

#include <layoutbench/schedules/lines.cuh>
#include <layoutbench/schedules/long_rows.cuh>
#include <layoutbench/schedules/plain_cases.hpp>
#include <layoutbench/schedules/reduce_bands.cuh>
#include <layoutbench/schedules/reduce_few_rows.cuh>
#include <layoutbench/schedules/reduce_separate.cuh>
#include <layoutbench/schedules/textbook.cuh>
#include <layoutbench/views/strided.hpp>

namespace layoutbench::detail {

/// Whether `Shared` and combine_block stay within the 48 KiB of shared memory that a block has.
template <class Shared, class Result>
inline constexpr bool fits_shared =
    sizeof(Shared) + sizeof(Slots<Result, block_threads / warp_lanes>) < (Index{48} << 10);

template <class Source, class Result>
inline constexpr bool fits_chunks = fits_shared<RowChunks<Source, Result, tile_rows>, Result>;

/// Only very wide elements, or a zip with very wide results, do not.
template <class Source, class Result>
constexpr bool fits_tiles() {
  if constexpr (CursorOf<Source>::zipped) {
    return fits_shared<StagedTile<SolidRows<CursorOf<Source>>, Result>, Result> &&
           (Lead<Source>::Mapping::always_solid || fits_chunks<Source, Result>);
  } else {
    return can_stage<typename Lead<Source>::Element>;
  }
}

template <class CursorType, class Op, class Result>
void reduce_contiguous(const char* name, const SolidRows<CursorType>& rows, const Op& op,
                       Result* partials, Result* out, const Stream& stream) {
  const Plan& plan = rows.all_extents.plan;
  if constexpr (CursorType::zipped && fits_shared<Slots<Result, block_threads>, Result>) {
    if (has_few_rows(rows.all_extents) && ZipRun<CursorType, Result>::in_step(rows.block)) {
      return launch(name, reduce_few_rows<CursorType, Op, Result>, plan.tile_count, stream, rows,
                    op, partials, out);
    }
  }
  launch(name, reduce_tiles<SolidRows<CursorType>, Op, Result>, plan.tile_count, stream, rows, op,
         partials, out);
}

template <class Source, class Op, class Result>
void reduce_contiguous(const char* name, const SeparateRows<Source>& rows, const Op& op,
                       Result* partials, Result* out, const Stream& stream) {
  const Extents& extents = lead_of(rows.source).extents;
  const auto run = [&](auto kernel) {
    launch(name, kernel, extents.plan.tile_count, stream, rows, op, partials, out);
  };
  if constexpr (Lead<Source>::rank == 3) {
    if (has_short_rows(extents, sizeof(typename Lead<Source>::Element))) {
      return launch(name, reduce_short_rows<Source, Op, Result>, extents.plan.tile_count, stream,
                    rows.source, op, out);
    }
  }
  if constexpr (!fits_chunks<Source, Result>) {
    run(reduce_tiles<SeparateRows<Source>, Op, Result>);
  } else {
    // Room for few rows leaves more of the L1 cache to a zip's look-up tables.
    constexpr unsigned few = CursorOf<Source>::zipped ? few_chunked_rows : tile_rows;
    run(extents.plan.most_rows <= few ? reduce_chunks<few, Source, Op, Result>
                                      : reduce_chunks<tile_rows, Source, Op, Result>);
  }
}

template <class Source>
bool reduces_plainly(const Source& source) {
  const Extents& extents = lead_of(source).extents;
  constexpr Index element_bytes = sizeof(typename Lead<Source>::Element);
  if (!Lead<Source>::Mapping::contiguous_rows) {
    // A zip's look-ups wait for its loads, so wider ones do not keep the thread busier.
    return has_many_even_lines(extents, CursorOf<Source>::zipped ? 0 : element_bytes);
  }
  // The textbook gives every plane the same number of threads.
  if (!extents.planes.uniform) return false;
  constexpr bool zipped = CursorOf<Source>::zipped;
  const bool is_short = has_short_rows(extents, element_bytes);
  if (solid_cursor(source).first != nullptr) {
    return is_short && (zipped ? has_plain_solid_zip(extents, element_bytes)
                               : has_plain_solid_rows(extents, element_bytes));
  }
  if (is_short) return true;
  if (is_strided<Lead<Source>>) return false;
  return zipped ? has_rows_in_step(extents, element_bytes)
                : has_plain_separate_rows(extents, element_bytes, Lead<Source>::rank);
}

template <class Source, class Op, class Result>
__global__ void __launch_bounds__(block_threads)
    reduce_interleaved_pieces(Source source, Op op, Result* partials) {
  const Extents& extents = lead_of(source).extents;
  const Tile tile = tile_at(extents, blockIdx.x, capacity_of<Source>);
  if (!tile.is_piece()) return;
  const RowId id = tile.row_id<Lead<Source>::rank>(extents, 0);
  const Index first = first_column_of(extents, tile);
  const Result total = combine_block(
      combine_strided<Result>(threadIdx.x, tile.element_count, block_threads, op,
                              [&](Index i) { return cursor_at(source, id, first + i).map(op); }),
      op);
  if (threadIdx.x == 0) partials[blockIdx.x] = total;
}

}  // namespace layoutbench::detail

namespace layoutbench::tuned {

template <class Source, class Op, class Result>
void reduce_rows(const Source& source, const Op& op, Result* out, const Stream& stream) {
  using namespace detail;
  constexpr const char* name = "reduce_rows";
  const Extents& extents = lead_of(source).extents;
  if (extents.rows.count == 0) return;
  require_plan(extents);
  if constexpr (is_strided<Lead<Source>>) {
    if (suits_lanes(source)) return reduce_by_lanes(name, source, op, out, stream);
  }
  if (reduces_plainly(source)) return textbook::reduce_rows(source, op, out, stream);
  if constexpr (Lead<Source>::Mapping::contiguous_rows && CursorOf<Source>::zipped) {
    if (suits_bands(extents)) return reduce_bands(name, source, op, out, stream);
  }
  if constexpr (Lead<Source>::Mapping::contiguous_rows && fits_tiles<Source, Result>()) {
    with_long_rows(name, extents, capacity_of<Source>, op, out, stream, [&](Result* partials) {
      with_rows(source, [&](const auto& rows) {
        reduce_contiguous(name, rows, op, partials, out, stream);
      });
    });
  } else {
    const Index limit = interleaved_row_limit(lead_of(source));
    const auto reduce = [&](const auto& lines) {
      reduce_lines(name, lines, extents.rows.count, smaller(limit, extents.rows.max_size), op, out,
                   stream);
    };
    // Equal rows stay in step anyway, and among mostly short rows a long one is alone in its warp.
    if (!extents.rows.uniform && has_even_rows(extents, 8)) {
      reduce(RowLines<Source, true>{source, limit});
    } else {
      reduce(RowLines<Source>{source, limit});
    }
    if (extents.rows.max_size <= limit) return;
    with_long_rows(name, extents, capacity_of<Source>, op, out, stream, [&](Result* partials) {
      launch(name, reduce_interleaved_pieces<Source, Op, Result>, extents.plan.tile_count, stream,
             source, op, partials);
    });
  }
}

}  // namespace layoutbench::tuned
