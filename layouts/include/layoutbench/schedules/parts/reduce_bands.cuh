#pragma once

#include <layoutbench/schedules/parts/band_cuts.cuh>
#include <layoutbench/schedules/parts/combine.cuh>
#include <layoutbench/schedules/parts/held.cuh>
#include <layoutbench/schedules/parts/plane_search.cuh>

// Reduces planes of equal rows.
namespace layoutbench::detail {

/// Some rows of one column, in registers.
template <class Source>
class RowBatch {
 public:
  static constexpr unsigned most = elements_in_flight(CursorOf<Source>::element_bytes, 16);
  /// Where one row follows another in memory, a batch need not stop at the end of a plane. Short
  /// planes then share a trip to DRAM.
  static constexpr bool crosses_planes =
      is_always_solid<Source> && Lead<Source>::Mapping::contiguous_rows;

  /// Loads `count` rows from the plane's row `id` on, which is row `leaf` of all.
  __device__ RowBatch(const Source& source, const CursorOf<Source>& block, RowId id, Index leaf,
                      unsigned count, Index column)
      : source_(source), id_(id), column_(column) {
    const Index step = crosses_planes ? lead_of(source).extents.rows.max_size : 0;
    auto in_block = block + (crosses_planes ? leaf * step + column : 0);
    clear(held_);
#pragma unroll
    for (unsigned k = 0; k < most; ++k, in_block = in_block + step) {
      if (k < count) held_[k].load(in_global_memory(crosses_planes ? in_block : at(k)));
    }
    end_of_loads();
  }

  template <class Result, class Op>
  __device__ Result combine(unsigned first, unsigned count, const Op& op) const {
    const unsigned chosen = ((1U << count) - 1) << first;
    Result total = op.identity();
#pragma unroll
    for (unsigned k = 0; k < most; ++k) {
      if ((chosen >> k & 1) == 0) continue;
      const auto cursor = held_[k].cursor(crosses_planes ? CursorOf<Source>{} : at(k));
      total = op.combine(total, map_on_device(cursor, op));
    }
    return total;
  }

 private:
  __device__ CursorOf<Source> at(unsigned k) const {
    return cursor_at(source_, {id_.plane, id_.row + k}, column_);
  }

  const Source& source_;
  RowId id_;
  Index column_;
  Held<CursorOf<Source>> held_[most];
};

/// Writes what its tile holds of each plane that ends there, and to `opens` that of the last one.
template <class Source, class Op, class Result>
__global__ void __launch_bounds__(block_threads, resident_blocks(band_blocks, sizeof(Result)))
    reduce_bands(Source source, CursorOf<Source> block, Bands bands, Op op, CutPlane* cut_planes,
                 Result* opens, Result* out) {
  using Batch = RowBatch<Source>;
  __shared__ Slots<Result, block_threads> tails;
  const Extents& extents = lead_of(source).extents;
  const LevelView& planes = extents.planes;
  const Index tile = bands.own_tile();
  const Index column = bands.own_column();
  const unsigned stretch = bands.own_stretch();
  const Index tile_step = tile * bands.tile_steps();
  const Index step = smaller(tile_step + Index{stretch} * bands.stretch_steps, bands.steps);
  auto left = static_cast<unsigned>(
      bands.has_own() ? smaller<Index>(bands.stretch_steps, bands.steps - step) : 0);

  const Index first_plane = plane_by_warp<1>(planes, smaller(step, bands.steps - 1));
  const Index plane_step = planes.begin(first_plane) + first_plane;
  RowId id{first_plane, step - plane_step};
  Index leaf = step - first_plane;
  Index end = planes.begin(first_plane + 1);
  if (threadIdx.x == 0 && column == 0) {
    const bool ends_here = end + first_plane < tile_step + bands.tile_steps();
    cut_planes[tile] = {first_plane, ends_here ? tile - plane_step / bands.tile_steps() : 0};
  }
  Result head = op.identity();
  Result run = op.identity();
#pragma unroll 1
  while (left != 0) {
    const Index stop = Batch::crosses_planes ? extents.rows.count : end;
    const auto count =
        static_cast<unsigned>(smaller<Index>(smaller(Batch::most, left), stop - leaf));
    const Batch batch(source, block, id, leaf, count, column);
    unsigned used = 0;
#pragma unroll 1
    do {
      const auto rows =
          static_cast<unsigned>(smaller<Index>(smaller(count - used, left), end - leaf));
      run = op.combine(run, batch.template combine<Result>(used, rows, op));
      used += rows;
      id.row += rows;
      leaf += rows;
      left -= rows;
      if (leaf != end || left == 0) break;
      if (id.plane == first_plane) {
        head = run;
      } else {
        out[id.plane * bands.width + column] = run;
      }
      run = op.identity();
      id = {id.plane + 1, 0};
      end = planes.begin(smaller(id.plane + 1, planes.count));
      --left;
    } while (Batch::crosses_planes && used != count && left != 0);
  }
  tails[threadIdx.x] = run;
  __syncthreads();

  const bool ended = id.plane != first_plane;
  const bool is_last = stretch + 1 == bands.stretches;
  if (!bands.has_own() || !(ended || is_last)) return;
  const auto since = static_cast<unsigned>(larger(plane_step, tile_step) - tile_step);
  Result before = op.identity();
  for (unsigned i = since / bands.stretch_steps; i < stretch; ++i)
    before = op.combine(before, tails[threadIdx.x - (stretch - i) * bands.columns]);
  if (ended) out[first_plane * bands.width + column] = op.combine(before, head);
  if (is_last)
    opens[tile * bands.width + column] = ended ? run : static_cast<Result>(op.combine(before, run));
}

}  // namespace layoutbench::detail
