#pragma once

#include <layoutbench/schedules/parts/combine.cuh>
#include <layoutbench/schedules/parts/cursors.cuh>

// A thread loads a batch of elements before it uses or stores any. The compiler could not arrange
// that: the rows might overlap, and a functor's own loads would come in between.
namespace layoutbench::detail {

// apply_at and Cursor::map would let a host-only functor through, with only a warning.

template <class Source, class CursorType, class Op>
__device__ void apply_on_device(const CursorType& cursor, const Op& op) {
  apply_at<Source>(cursor, [&](auto&... arguments) { op(arguments...); });
}
template <class CursorType, class Op>
__device__ auto map_on_device(const CursorType& cursor, const Op& op) {
  return cursor.spread([&](const auto&... arguments) { return op.map(arguments...); },
                       *cursor.first, cursor.second);
}

/// Copies in registers of the elements at a cursor.
template <class CursorType>
struct Held {
  Slots<typename CursorType::First, 1> first;
  Slots<typename CursorType::Second, 1> second;

  template <bool Once = false>
  __device__ void load(const CursorType& from) {
    load_value<Once>(first[0], from.first);
    if constexpr (CursorType::zipped) load_value<Once>(second[0], from.second);
  }

  /// To the copies, with the place of `from`.
  __device__ CursorType cursor(const CursorType& from) const {
    return {first.items, second.items, from.at};
  }

  /// To those of the source's arrays that may be written.
  template <class Source>
  __device__ void store(const CursorType& to) {
    if constexpr (!std::is_const_v<FirstOf<Source>>)
      store_whole(as_writable_as<FirstOf<Source>>(to.first), first[0]);
    if constexpr (!std::is_const_v<SecondOf<Source>>)
      store_whole(as_writable_as<SecondOf<Source>>(to.second), second[0]);
  }
};

/// Calls `visit(k, i)` for the first `Batch` of i = 0, step, ..., where they are below `end`.
template <int Batch, class Visit>
__device__ void each_below(int end, int step, const Visit& visit) {
#pragma unroll
  for (int k = 0, i = 0; k < Batch; ++k, i += step) {
    if (i < end) visit(k, i);
  }
}

/// Loads the elements at `at(i)` for such a batch.
template <bool Once, class CursorType, int Batch, class Cursors>
__device__ void load_batch(Held<CursorType> (&held)[Batch], int end, int step, const Cursors& at) {
  clear(held);
  each_below<Batch>(end, step, [&](int k, int i) { held[k].template load<Once>(at(i)); });
  end_of_loads();
}

/// Reduces them.
template <class Result, int Batch, bool Once, class Op, class Cursors>
__device__ Result combine_batch(int end, int step, const Op& op, const Cursors& at) {
  if constexpr (Batch == 1) {
    // It may be far too wide for registers, and `op` may read only a part of it.
    return end > 0 ? static_cast<Result>(map_on_device(at(0), op))
                   : static_cast<Result>(op.identity());
  } else {
    Held<decltype(at(0))> held[Batch];
    load_batch<Once>(held, end, step, at);
    Slots<Result, Batch> terms;
#pragma unroll
    for (int k = 0, i = 0; k < Batch; ++k, i += step) {
      terms[k] = op.identity();
      if (i < end) terms[k] = map_on_device(held[k].cursor(at(i)), op);
    }
#pragma unroll
    for (int k = 1; k < Batch; ++k) terms[0] = op.combine(terms[0], terms[k]);
    return terms[0];
  }
}

/// The same for all of i = first, first + step, ... They are read only once.
template <class Result, class Op, class Cursors>
__device__ Result combine_run(int first, int end, int step, const Op& op, const Cursors& at) {
  using CursorType = decltype(at(0));
  constexpr int batch = elements_in_flight(CursorType::element_bytes, CursorType::zipped ? 4 : 16);
  Result total = op.identity();
#pragma unroll 1
  for (; first < end; first += batch * step) {
    total = op.combine(
        total, combine_batch<Result, batch, CursorType::zipped>(end - first, step, op, at + first));
  }
  return total;
}

/// Applies `op` at such a batch, and zeroes the rest below `padded_end`.
template <class Source, int Batch, class Op, class Cursors>
__device__ void update_batch(int end, int padded_end, int step, const Op& op, const Cursors& at) {
  // Two copies, so that the compiler sees when an `op` that only writes needs no load.
  Held<decltype(at(0))> held[Batch];
  Held<decltype(at(0))> results[Batch];
  clear(results);
  load_batch<false>(held, end, step, at);
  each_below<Batch>(end, step, [&](int k, int i) {
    apply_on_device<Source>((results[k] = held[k]).cursor(at(i)), op);
  });
  each_below<Batch>(padded_end, step,
                    [&](int k, int i) { results[k].template store<Source>(at(i)); });
}

template <class Source, unsigned Most, class Op, class Cursors>
__device__ void update_strided(int first, int end, int padded_end, int step, const Op& op,
                               const Cursors& at) {
  constexpr int batch = elements_in_flight(decltype(at(0))::element_bytes, Most);
#pragma unroll 1
  for (; first < padded_end; first += batch * step)
    update_batch<Source, batch>(end - first, padded_end - first, step, op, at + first);
}

}  // namespace layoutbench::detail
