#pragma once

#include <layoutbench/detail/run.hpp>

namespace layoutbench {
namespace detail {

template <class Array>
using ElementOf = typename std::decay_t<decltype(std::declval<const Array&>().view())>::Element;

/// A functor that takes a temporary cannot change the element, so its result was meant to.
template <class Void, class Op, class... Arguments>
struct LosesResult : std::false_type {};
template <class Op, class... Arguments>
struct LosesResult<
    std::enable_if_t<std::is_object_v<std::invoke_result_t<const Op&, Arguments...>>>, Op,
    Arguments...> : std::true_type {};

struct ForEach {
  static constexpr Pattern pattern = Pattern::for_each;

  static Schedule default_for(const Facts& job) {
    if (job.solid) return Schedule::packets;  // rows do not matter
    if (!job.contiguous_rows)
      return Schedule::lines;  // neighbouring threads take neighbouring rows
    const Index longest = job.longest_row_bytes();
    if (!job.strided || longest > smaller<Index>(tile_bytes, 3 * job.mean_row_bytes()))
      return Schedule::tiles;  // equal work on any row lengths
    // Pitched rows are far apart, and each ends in a partial sector. Its own lanes write that at
    // once.
    unsigned lanes = 2;
    while (lanes < warp_lanes &&
           lanes * job.element_bytes < smaller<Index>(longest, line_bytes / 2))
      lanes *= 2;
    return {Schedule::lanes, lanes};
  }

  template <class Source, class Op>
  static void check(const Stream& stream, const Source& source, const Op&) {
    constexpr bool only_reads =
        std::is_const_v<FirstOf<Source>> && std::is_const_v<SecondOf<Source>>;
    static_assert(only_reads || !OfArguments<LosesResult, Op, Source>::value,
                  "for_each ignores what the functor returns: take a T& and assign to it");
    check_source(source, stream);
    // Both copies of one element would be stored, and one of them would undo the other.
    if (!std::is_const_v<FirstOf<Source>> && !std::is_const_v<SecondOf<Source>>)
      require_apart(lead_of(source).extents, second_of(source).extents, name_of(pattern));
  }

  template <class Source, class Op>
  static void on_cpu(Variant variant, const Source& source, const Op& op) {
    const Extents& extents = lead_of(source).extents;
    if constexpr (CursorOf<Source>::plain) {
      if (auto* block = source.solid_block(); block != nullptr && variant == Variant::tuned) {
        return parallel_for(extents.element_count, cpu::grain, [&](Index first, Index last) {
          cpu::each_in_span(block + first, last - first, op);
        });
      }
    }
    cpu::each_row(extents, variant, [&](RowId id, Index, Index size) {
      if constexpr (CursorOf<Source>::plain && Lead<Source>::Mapping::contiguous_rows) {
        cpu::each_in_span(source.row(id), size, op);
      } else {
        for (Index column = 0; column < size; ++column)
          apply_at<Source>(cursor_at(source, id, column), op);
      }
    });
  }
};

}  // namespace detail

inline namespace LB_PATTERNS {

/// Calls `op(element)` once for every element, in any order. The reference may be to a copy that is
/// stored back afterwards; with `view.as_const()` nothing is stored. The same goes for each array
/// of a zip, so `zip(in.view().as_const(), out)` writes one array from another.
template <class Array, class Op>
void for_each(Schedule schedule, const Array& array, const Op& op, const Stream& stream = {},
              Where where = Where::here()) {
  detail::called_from(where,
                      [&] { detail::run<detail::ForEach>(schedule, stream, array.view(), op); });
}
template <class Array, class Op>
void for_each(const Array& array, const Op& op, const Stream& stream = {},
              Where where = Where::here()) {
  layoutbench::for_each(Schedule(), array, op, stream, where);
}

/// Sets every element.
template <class Array>
void fill(Schedule schedule, const Array& array, const detail::ElementOf<Array>& value,
          const Stream& stream = {}, Where where = Where::here()) {
  layoutbench::for_each(schedule, array, detail::Assign<detail::ElementOf<Array>>{value}, stream,
                        where);
}
template <class Array>
void fill(const Array& array, const detail::ElementOf<Array>& value, const Stream& stream = {},
          Where where = Where::here()) {
  layoutbench::fill(Schedule(), array, value, stream, where);
}

}  // namespace LB_PATTERNS
}  // namespace layoutbench
