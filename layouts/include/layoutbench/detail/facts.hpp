#pragma once

#include <layoutbench/detail/operands.hpp>
#include <layoutbench/detail/plan.hpp>
#include <layoutbench/runtime.hpp>
#include <layoutbench/schedule.hpp>
#include <layoutbench/schedules/parts/tuning.hpp>

namespace layoutbench::detail {

/// All that a schedule's why_not and a pattern's default may know of a job. Nothing in it depends
/// on the machine.
struct Facts {
  Pattern pattern;

  // From the types, so a schedule that these rule out is not compiled.
  bool contiguous_rows;
  bool always_solid;
  bool strided;
  /// The functor sees one array's element, and no place.
  bool plain;
  bool indexed;
  bool takes_windows;
  /// Of a zip's first array.
  Index element_bytes;
  /// Of an element of each of a zip's arrays.
  Index pair_bytes;
  Index result_bytes;

  // From the array. `solid` starts as whatever allows the most.
  bool solid = true;
  Extents extents{};

  template <class... Patterns>
  constexpr bool is(Patterns... patterns) const {
    return ((pattern == patterns) || ...);
  }
  /// What a tile keeps to find a row: see parts/row_origins.cuh.
  constexpr Index origin_bytes() const {
    if (!contiguous_rows) return 4;
    return always_solid ? 0 : (pair_bytes != element_bytes ? 16 : 8) + (indexed ? 4 : 0);
  }
  Index longest_row_bytes() const { return extents.rows.max_size * element_bytes; }
  Index mean_row_bytes() const {
    return extents.element_count / larger<Index>(extents.rows.count, 1) * element_bytes;
  }
};

inline constexpr const char* other_pattern = "it does not serve this pattern";

template <class Source, class Op>
constexpr Facts facts_of_types(Pattern pattern, Index result_bytes) {
  using Mapping = typename Lead<Source>::Mapping;
  using T = typename Lead<Source>::Element;
  return {pattern,
          Mapping::contiguous_rows,
          is_always_solid<Source>,
          Mapping::strided,
          CursorOf<Source>::plain,
          CursorOf<Source>::indexed,
          takes_windows<Op>,
          sizeof(T),
          CursorOf<Source>::element_bytes,
          result_bytes,
          !CursorOf<Source>::indexed};
}

template <class Op, class Source>
Facts facts_of(Pattern pattern, Index result_bytes, const Source& source) {
  Facts facts = facts_of_types<Source, Op>(pattern, result_bytes);
  facts.extents = lead_of(source).extents;
  facts.solid = facts.always_solid || solid_cursor(source).first != nullptr;
  return facts;
}

/// What a schedule's `start` is given, besides the pattern's operands.
template <Pattern P>
struct Call {
  static constexpr const char* name = name_of(P);
  Schedule schedule;
  Stream stream;
};

}  // namespace layoutbench::detail
