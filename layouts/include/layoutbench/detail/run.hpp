#pragma once

#include <layoutbench/buffer.hpp>
#include <layoutbench/detail/cpu.hpp>
#include <layoutbench/detail/totals.hpp>
#include <layoutbench/patterns/zip.hpp>
#include <layoutbench/schedules/catalogue.hpp>

// The name keeps the two builds of a template apart when one program has both kinds of file.
#ifdef LB_LAUNCH
#define LB_PATTERNS on_gpu
#else
#define LB_PATTERNS on_cpu
#endif

// Runs a pattern. A pattern `P` is a struct with its `pattern`, its rule `default_for(Facts)`, a
// `check` of its operands, and its loop `on_cpu`. The operands are the array, the functor and the
// rest.
namespace layoutbench::detail {

/// Null if the schedule is correct for the job.
const char* why_not(Schedule schedule, const Facts& job);
inline bool applies(Schedule schedule, const Facts& job) {
  return why_not(schedule, job) == nullptr;
}
/// The pattern's default in place of Schedule::by_default. One that does not apply is a usage
/// error.
Schedule settle(Schedule asked, const Facts& job);
/// The default, and then every other schedule that applies and is not hopeless.
std::vector<Schedule> worth_trying(const Facts& job);

#ifdef LB_LAUNCH

template <class Total, class Out>
__global__ void convert_totals(const Total* totals, Index count, Out* out) {
  if (const Index i = global_thread(); i < count) out[i] = static_cast<Out>(totals[i]);
}

template <class P, class Start, class Source, class Op, class Out>
void with_totals(const Stream& stream, const Start& start, const Source& source, const Op& op,
                 Out* out) {
  using Total = TotalOf<Op, Out>;
  if constexpr (std::is_same_v<Total, Out>) {
    start(source, op, out);
  } else {
    const Index count = P::result_count(lead_of(source).extents);
    Buffer totals(Memory::scratch, count * sizeof(Total), stream);
    start(source, op, totals.data<Total>());
    launch(name_of(P::pattern), convert_totals<Total, Out>, blocks_for(count), stream,
           totals.data<const Total>(), count, out);
    totals.release();
  }
}

/// Checks the operands, and gives them to `start`, a reduction's with an output of its own type.
template <class P, class Start, class Source, class Op, class... Rest>
void with_operands(const Stream& stream, const Start& start, const Source& source, const Op& op,
                   const Rest&... rest) {
#ifdef __CUDACC__
  static_assert(
      !(std::is_function_v<Op> || ... || std::is_function_v<Rest>),
      "a function cannot be sent to the GPU: call it from a __device__ lambda or functor");
#endif
  P::check(stream, source, op, rest...);
  if constexpr (P::pattern == Pattern::reduce_rows || P::pattern == Pattern::reduce_columns ||
                P::pattern == Pattern::reduce_planes) {
    with_totals<P>(stream, start, source, op, rest...);
  } else {
    start(source, op, rest...);
  }
}

/// Starts the schedule that `choose` gives, which must apply.
template <Pattern P>
struct Chosen {
  Stream stream;
  FunctionRef<Schedule(const Facts&)> choose;

  template <class Source, class Op, class... Rest>
  void operator()(const Source& source, const Op& op, const Rest&... rest) const {
    constexpr Index result_bytes = P == Pattern::scan_rows || P == Pattern::update_rows
                                       ? total_bytes<Op, Absent>
                                       : (sizeof(std::remove_pointer_t<Rest>) + ... + 0);
    const Facts job = facts_of<Op>(P, result_bytes, source);
    const Call<P> call{choose(job), stream};
    const bool per_row = job.is(Pattern::reduce_rows, Pattern::for_rows);
    if ((per_row ? job.extents.rows.count : job.extents.element_count) == 0) return;
    each_kind_of_schedule([&](auto entry) {
      using Entry = decltype(entry);
      if constexpr (Entry::why_not(facts_of_types<Source, Op>(P, result_bytes)) == nullptr) {
        if (Entry::kind == call.schedule.kind()) start(entry, call, source, op, rest...);
      }
    });
  }
};

#endif

template <class P, class... Operands>
void run_on_cpu(Variant variant, const Stream& stream, const Operands&... operands) {
  if (!stream.runtime().on_cpu())
    refuse("a pattern runs on a GPU only if nvcc compiles its caller");
  P::check(stream, operands...);
  P::on_cpu(variant, operands...);
}

inline namespace LB_PATTERNS {

template <class P, class... Operands>
void run([[maybe_unused]] Schedule asked, const Stream& stream, const Operands&... operands) {
#ifdef LB_LAUNCH
  const auto choose = [&](const Facts& job) { return settle(asked, job); };
  with_operands<P>(stream, Chosen<P::pattern>{stream, choose}, operands...);
#else
  run_on_cpu<P>(Variant::tuned, stream, operands...);
#endif
}

template <class P, class... Operands>
void run_textbook(const Stream& stream, const Operands&... operands) {
#ifdef LB_LAUNCH
  const Call<P::pattern> call{Schedule::thread, stream};
  const auto start = [&](const auto&... all) { start_textbook<false>(call, all...); };
  if (!stream.runtime().on_cpu()) return with_operands<P>(stream, start, operands...);
#endif
  run_on_cpu<P>(Variant::textbook, stream, operands...);
}

}  // namespace LB_PATTERNS
}  // namespace layoutbench::detail
