#pragma once

#include <layoutbench/patterns.hpp>

#include <algorithm>

#include "core/case.hpp"

namespace layoutbench::bench {

/// A view without addresses, such as a texture's, brings kernels of its own.
template <class P, class... Operands>
concept HasOwnKernel = requires(const Stream& stream, const Operands&... operands) {
  run_own_kernel(P{}, stream, Variant::tuned, operands...);
};

/// The patterns of layoutbench/patterns.hpp, in a case's variant and on its back end. They take
/// views. A kernel that goes through them is written once for textbook code, every schedule and the
/// CPU.
struct Schedules {
  Stream stream;
  Variant variant;
  /// With null, a tuned pattern runs its default.
  ScheduleChoice* choice = nullptr;

  template <class Source, class Op>
  void for_each(const Source& source, const Op& op) const {
    run<detail::ForEach>(source, op);
  }
  template <class Source, class Op, class Out>
  void reduce_rows(const Source& source, const Op& op, Out* out) const {
    run<detail::ReduceRows>(source, op, out);
  }
  template <class ViewType, class Op, class Out>
  void reduce_columns(const ViewType& view, const Op& op, Out* out) const {
    run<detail::ReduceColumns>(view, op, out);
  }
  template <class ViewType, class Op, class Out>
  void for_rows(const ViewType& view, const Op& op, Out* out) const {
    run<detail::ForRows>(view, op, out);
  }
  template <class ViewType, class Op>
  void for_indices(const ViewType& view, const Position<ViewType::rank>* positions, Index count,
                   const Op& op) const {
    run<detail::ForIndices>(view, op, positions, count);
  }
  template <class In, class Out, class Op>
  void for_neighbours(const In& in, const Out& out, const Op& op) const {
    run<detail::ForNeighbours>(in, op, out);
  }
  template <class Source, class Out, class Op>
  void scan_rows(const Source& source, const Out& out, const Op& op,
                 Scan scan = Scan::inclusive) const {
    run<detail::ScanRows>(source, op, out, scan);
  }
  template <class ViewType, class Op, class Update>
  void update_rows(const ViewType& view, const Op& op, const Update& update) const {
    run<detail::UpdateRows>(view, op, update);
  }
  template <class Source, class Op, class Out>
  void reduce_planes(const Source& source, const Op& op, Out* out) const {
    run<detail::ReducePlanes>(source, op, out);
  }

 private:
  template <class P, class... Operands>
  void run(const Operands&... operands) const {
    if constexpr (HasOwnKernel<P, Operands...>) {
      run_own_kernel(P{}, stream, variant, operands...);
    } else if (variant == Variant::textbook) {
      detail::run_textbook<P>(stream, operands...);
    } else {
#ifdef LB_LAUNCH
      const auto pick = [this](const detail::Facts& job) { return choose(job); };
      const detail::Chosen<P::pattern> start{stream, pick};
      if (!stream.runtime().on_cpu()) return detail::with_operands<P>(stream, start, operands...);
#endif
      detail::run_on_cpu<P>(variant, stream, operands...);
    }
  }

  Schedule choose(const detail::Facts& job) const {
    if (choice == nullptr) return detail::settle({}, job);
    choice->offered = detail::worth_trying(job);
    const auto found = std::find(choice->offered.begin(), choice->offered.end(), choice->wanted);
    return *(choice->ran = found != choice->offered.end() ? *found : choice->offered[0]);
  }
};

}  // namespace layoutbench::bench
