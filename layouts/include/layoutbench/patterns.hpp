#pragma once

#include <layoutbench/pattern_checks.hpp>
#include <layoutbench/schedules/launch.hpp>
#include <layoutbench/schedules/operands.hpp>

// The patterns queue the tuned schedules on the caller's stream and return at once. In a file that
// nvcc does not compile they are loops on CPU threads, and take only the host runtime's streams.
#ifdef LB_LAUNCH
#include <layoutbench/schedules/tuned.cuh>
#define LB_PATTERNS on_gpu
#else
#include <layoutbench/schedules/cpu.hpp>
#define LB_PATTERNS on_cpu
#endif

namespace layoutbench {

/// A reduction is any value with these three functions. `combine` must be associative and
/// commutative; `map` may be called more than once for an element, so it has no side effects.
template <class T>
struct Sum {
  LB_HOST_DEVICE T identity() const { return T{}; }
  LB_HOST_DEVICE T map(const T& element) const { return element; }
  LB_HOST_DEVICE T combine(const T& a, const T& b) const { return a + b; }
};

namespace detail {

#ifdef LB_LAUNCH
#define LB_PATTERN_CODE __device__
#else
#define LB_PATTERN_CODE
#endif

inline namespace LB_PATTERNS {

template <class Result, class Map, class Combine>
struct Reduction {
  Result start;
  std::decay_t<Map> mapper;
  std::decay_t<Combine> combiner;

  LB_PATTERN_CODE Result identity() const { return start; }
  template <class... Elements>
  LB_PATTERN_CODE Result map(const Elements&... elements) const {
    return mapper(elements...);
  }
  LB_PATTERN_CODE Result combine(const Result& a, const Result& b) const { return combiner(a, b); }
};

/// The last argument of this file's schedules.
#ifdef LB_LAUNCH
namespace schedules = tuned;
inline Stream target_of(const Stream& stream) { return stream; }
#else
namespace schedules = cpu;
inline Variant target_of(const Stream& stream) {
  if (!stream.runtime().on_cpu())
    refuse("a pattern runs on a GPU only if nvcc compiles its caller");
  return Variant::tuned;
}
#endif

}  // namespace LB_PATTERNS

template <class Result, class MapFunctor, class CombineFunctor>
struct PartsOf<Reduction<Result, MapFunctor, CombineFunctor>> {
  using Map = MapFunctor;
  using Combine = CombineFunctor;
};

}  // namespace detail

// The name keeps the two builds of a template apart when one program has both kinds of file.
inline namespace LB_PATTERNS {

/// A reduction from two functors or device lambdas.
template <class Result, class Map, class Combine>
detail::Reduction<Result, Map, Combine> reduction(Result identity, const Map& map,
                                                  const Combine& combine) {
  return {identity, map, combine};
}

/// Calls `op(element)` once for every element, in any order. The reference may be to a copy that is
/// stored back afterwards; with `view.as_const()` nothing is stored.
template <class Array, class Op>
void for_each(const Array& array, const Op& op, const Stream& stream = {},
              Where where = Where::here()) {
  constexpr auto misuse = detail::for_each_misuse<Array, Op>();
  if constexpr (misuse == detail::Misuse::none) {
    detail::called_from(
        where, [&] { detail::schedules::for_each(array.view(), op, detail::target_of(stream)); });
  } else {
    detail::report<misuse>();
  }
}

template <class Array, class T = detail::ElementOf<Array>>
void fill(const Array& array, const std::common_type_t<T>& value, const Stream& stream = {},
          Where where = Where::here()) {
  constexpr auto misuse = detail::target_misuse<Array>;
  if constexpr (misuse == detail::Misuse::none) {
    layoutbench::for_each(array, detail::Assign<T>{value}, stream, where);
  } else {
    detail::report<misuse>();
  }
}

/// Writes one result per row to `out`, a pointer to device memory. With `zip(a, b)`, `op.map` takes
/// an element of each. The same array and reduction give the same bits on every run.
template <class Array, class Op, class Out>
void reduce_rows(const Array& array, const Op& op, Out&& out, const Stream& stream = {},
                 Where where = Where::here()) {
  constexpr auto misuse = detail::reduce_rows_misuse<Array, Op, Out>;
  if constexpr (misuse == detail::Misuse::none) {
    detail::called_from(where, [&] {
      detail::schedules::reduce_rows(array.view(), op, out, detail::target_of(stream));
    });
  } else {
    detail::report<misuse>();
  }
}

/// Writes one result per column of a rectangular array.
template <class Array, class Op, class Out>
void reduce_columns(const Array& array, const Op& op, Out&& out, const Stream& stream = {},
                    Where where = Where::here()) {
  constexpr auto misuse = detail::reduction_misuse<Op, Out, Array>();
  if constexpr (misuse == detail::Misuse::none) {
    detail::called_from(where, [&] {
      detail::schedules::reduce_columns(array.view(), op, out, detail::target_of(stream));
    });
  } else {
    detail::report<misuse>();
  }
}

/// `out[r] = op(row)`, where `row` has `size()` and a read-only `[]`. One thread takes a whole row,
/// unless `op` also has `overlap()`, `identity()` and `combine(a, b)`: then a row may be cut into
/// windows, each reaching `overlap()` elements into the next, and their results are combined. Once
/// an optional `is_final(result)` says that no other can change it, the rest may be skipped.
template <class Array, class Op, class Out>
void for_rows(const Array& array, const Op& op, Out&& out, const Stream& stream = {},
              Where where = Where::here()) {
  constexpr auto misuse = detail::for_rows_misuse<Array, Op, Out>();
  if constexpr (misuse == detail::Misuse::none) {
    detail::called_from(where, [&] {
      detail::schedules::for_rows(array.view(), op, out, detail::target_of(stream));
    });
  } else {
    detail::report<misuse>();
  }
}

/// Calls `op(i, value)` with the element at `positions[i]`, which it only reads. `positions` points
/// to `Position<Rank>`s in device memory.
template <class Array, class Positions, class Op>
void for_indices(const Array& array, const Positions& positions, Index count, const Op& op,
                 const Stream& stream = {}, Where where = Where::here()) {
  constexpr auto misuse = detail::for_indices_misuse<Array, Positions, Op>();
  if constexpr (misuse == detail::Misuse::none) {
    detail::called_from(where, [&] {
      detail::schedules::for_indices(array.view(), positions, count, op, detail::target_of(stream));
    });
  } else {
    detail::report<misuse>();
  }
}

/// Sets each element of `out` to `op(neighbourhood)` of the same element of `in`. They are two
/// rectangular arrays of one shape and layout.
template <class In, class Out, class Op>
void for_neighbours(const In& in, const Out& out, const Op& op, const Stream& stream = {},
                    Where where = Where::here()) {
  constexpr auto misuse = detail::for_neighbours_misuse<In, Out, Op>();
  if constexpr (misuse == detail::Misuse::none) {
    detail::called_from(where, [&] {
      const auto both = zip(in, out);
      detail::schedules::for_neighbours(both.first, both.second, op, detail::target_of(stream));
    });
  } else {
    detail::report<misuse>();
  }
}

}  // namespace LB_PATTERNS
}  // namespace layoutbench

#undef LB_PATTERN_CODE
#undef LB_PATTERNS
