#pragma once

#include <layoutbench/detail/facts.hpp>
#include <layoutbench/detail/totals.hpp>
#include <layoutbench/schedules/parts/combine.cuh>
#include <layoutbench/schedules/parts/held.cuh>
#include <layoutbench/schedules/parts/plane_search.cuh>

// Kernels in which `1 << shift` neighbouring lanes share a row, where it lies.
namespace layoutbench::detail {

/// This lane's row. The whole warp must make one. Spare lanes get an empty row.
struct LaneRow {
  unsigned lanes;
  unsigned lane;
  bool exists;
  Index leaf;
  Index size;
  RowId id;

  template <class ViewType>
  __device__ LaneRow(const ViewType& view, unsigned shift)
      : lanes(1U << shift),
        lane(threadIdx.x & (lanes - 1)),
        exists(global_thread() >> shift < view.rows()),
        leaf(view.stored_row(smaller(global_thread() >> shift, view.rows() - 1))),
        size(exists ? view.mapping.row_size(view.extents, leaf) : 0),
        id(row_id_by_warp<ViewType::rank>(view.extents, leaf)) {}

  /// The row's total, in each of its lanes.
  template <class Total, class Source, class Op>
  __device__ Total total(const RowCursors<Source>& at, const Op& op) const {
    Total share = op.identity();
    each_part([&](Index first, unsigned count) {
      share = op.combine(share, combine_run<Total>(lane, count, lanes, op, at + first));
    });
    return combine_lanes(share, lanes, op);
  }

  template <unsigned Batch, class Source, class Op>
  __device__ void update(const RowCursors<Source>& at, const Op& op) const {
    each_part([&](Index first, unsigned count) {
      update_strided<Source, Batch>(lane, count, count, lanes, op, at + first);
    });
  }

 private:
  /// Calls `visit(first_column, count)` for each part that gives a lane a block of terms.
  template <class Visit>
  __device__ void each_part(const Visit& visit) const {
    const Index part = Index{block_terms} * lanes;
#pragma unroll 1
    for (Index first = 0; first < size; first += part)
      visit(first, static_cast<unsigned>(smaller(part, size - first)));
  }
};

template <class Source, class Out, class Op>
__global__ void __launch_bounds__(block_threads)
    scan_by_lanes(Source source, unsigned shift, Op op, Out out, Scan scan) {
  using Total = IdentityOf<Op>;
  using U = typename Out::Element;
  constexpr unsigned batch = elements_in_flight(CursorOf<Source>::element_bytes, 8);
  const LaneRow row(lead_of(source), shift);
  const RowCursors from(source, row.id);
  const RowCursors to(out, row.id);
  const unsigned last_lane = threadIdx.x % warp_lanes | (row.lanes - 1);
  const Total identity = op.identity();
  Total blocks = identity;
  Total block = identity;
#pragma unroll 1
  for (Index done = 0; __any_sync(all_lanes, done << shift < row.size); done += batch) {
    const Index first = smaller((done << shift) + row.lane, row.size);
    const auto end = static_cast<unsigned>(smaller<Index>(row.size - first, batch << shift));
    if (done % block_terms < batch) {
      blocks = op.combine(blocks, block);
      block = identity;
    }
    Held<CursorOf<Source>> held[batch];
    load_batch<false>(held, end, row.lanes, from + first);
#pragma unroll
    for (unsigned k = 0, i = 0; k < batch; ++k, i += row.lanes) {
      Total term = identity;
      if (i < end) term = map_on_device(held[k].cursor(from(first + i)), op);
      const Total through = op.combine(block, scan_lanes(term, row.lane, row.lanes, op));
      Total result = through;
      if (scan == Scan::exclusive) {
        result = from_lane(through, threadIdx.x - 1);
        if (row.lane == 0) result = block;
      }
      if (i < end) {
        store_whole(const_cast<U*>(to(first + i).first),
                    static_cast<U>(static_cast<Total>(op.combine(blocks, result))));
      }
      block = shift == 0 ? through : from_lane(through, last_lane);
    }
  }
}

template <class ViewType, class Op, class Update>
__global__ void __launch_bounds__(block_threads)
    update_by_lane_totals(ViewType view, unsigned shift, Op op, Update update) {
  const LaneRow row(view, shift);
  const RowCursors at(view, row.id);
  const auto total = row.total<IdentityOf<Op>>(at, op);
  row.update<line_update_elements>(at, [&](auto& element) { update(element, total); });
}

}  // namespace layoutbench::detail
