#pragma once

#include <layoutbench/detail/facts.hpp>
#include <layoutbench/schedules/parts/launch.hpp>

#ifdef LB_LAUNCH
#include <layoutbench/buffer.hpp>
#include <layoutbench/schedules/parts/join_bands.cuh>
#include <layoutbench/schedules/parts/reduce_bands.cuh>
#endif

namespace layoutbench::detail {

/// Neighbouring threads take neighbouring columns, and each walks down an equal stretch of rows,
/// wherever the planes begin and end. A block takes some stretches of one band of columns.
struct BandsSchedule {
  static constexpr Schedule::Kind kind = Schedule::bands;
  static constexpr const char* name = "bands";
  static constexpr const char* summary =
      "each thread walks an equal stretch of a column, across planes";

  static constexpr const char* why_not(const Facts& job) {
    if (job.pattern != Pattern::reduce_planes) return other_pattern;
    return job.result_bytes * block_threads <= Index{2} * tile_bytes ? nullptr
                                                                     : "the results are too wide";
  }
};

#ifdef LB_LAUNCH

template <class Source, class Op, class Result>
void start(BandsSchedule, const Call<Pattern::reduce_planes>& call, const Source& source,
           const Op& op, Result* out) {
  const Extents& extents = lead_of(source).extents;
  const Bands bands(extents);
  Buffer lists(Memory::scratch, bands.tile_count * sizeof(CutPlane), call.stream);
  Buffer opens(Memory::scratch, bands.tile_count * bands.width * sizeof(Result), call.stream);
  launch(call.name, reduce_bands<Source, Op, Result>, bands.tile_count * bands.count, call.stream,
         source, solid_cursor(source), bands, op, lists.data<CutPlane>(), opens.data<Result>(),
         out);
  launch(call.name, join_bands<Op, Result>,
         divide_up(bands.tile_count - 1, bands.stretches) * bands.count, call.stream, bands, op,
         lists.data<const CutPlane>(), opens.data<const Result>(), out);
  opens.release();
  lists.release();
}

#endif

}  // namespace layoutbench::detail
