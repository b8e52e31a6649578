#pragma once

#include <layoutbench/patterns/for_each.hpp>
#include <layoutbench/patterns/scan_rows.hpp>

namespace layoutbench {
namespace detail {

struct UpdateRows {
  static constexpr Pattern pattern = Pattern::update_rows;

  static Schedule default_for(const Facts& job) { return default_for_sweeps(job); }

  template <class T, int Rank, class Mapping, class Op, class Update>
  static void check(const Stream& stream, const View<T, Rank, Mapping>& view, const Op&,
                    const Update&) {
    static_assert(!std::is_const_v<T>, "update_rows writes the array");
    static_assert(!LosesResult<void, Update, T, IdentityOf<Op>>::value,
                  "update_rows ignores what the functor returns: take a T& and assign to it");
    check_totals<View<T, Rank, Mapping>, Op, IdentityOf<Op>>();
    check_source(view, stream);
  }

  template <class ViewType, class Op, class Update>
  static void on_cpu(Variant variant, const ViewType& view, const Op& op, const Update& update) {
    cpu::each_row(view.extents, variant, [&](RowId id, Index, Index size) {
      const auto at = [&](Index column) { return cursor_at(view, id, column); };
      const auto total = cpu::fold<IdentityOf<Op>>(variant, size, op, at);
      for (Index column = 0; column < size; ++column) update(view(id, column), total);
    });
  }
};

}  // namespace detail

inline namespace LB_PATTERNS {

/// Reduces each row with `op`, and then calls `update(element, result)` once for each of its
/// elements. A row that fits in a tile is read only once.
template <class Array, class Op, class Update>
void update_rows(Schedule schedule, const Array& array, const Op& op, const Update& update,
                 const Stream& stream = {}, Where where = Where::here()) {
  detail::called_from(
      where, [&] { detail::run<detail::UpdateRows>(schedule, stream, array.view(), op, update); });
}
template <class Array, class Op, class Update>
void update_rows(const Array& array, const Op& op, const Update& update, const Stream& stream = {},
                 Where where = Where::here()) {
  layoutbench::update_rows(Schedule(), array, op, update, stream, where);
}

}  // namespace LB_PATTERNS
}  // namespace layoutbench
