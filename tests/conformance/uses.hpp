#pragma once

#include <layoutbench/patterns.hpp>

#include "operations.hpp"
#include "subject.hpp"

// A function for each Use, which gives a Job its types and calls the pattern.
namespace layoutbench::conformance {

/// Does what the job asks of the pattern `P`. `as_users_do` calls it with a schedule.
template <class P, class Call, class Source, class Op, class... Rest>
void perform(const Job& job, const Call& as_users_do, const Source& source, const Op& op,
             const Rest&... rest) {
  if (job.choices != nullptr) {
    job.choices->worth_trying = schedules_for(P::pattern, source, op);
    const detail::Facts facts =
        detail::facts_of<Op>(P::pattern, detail::total_bytes<Op, Number>, source);
    for (const Schedule schedule : all_schedules()) {
      if (detail::applies(schedule, facts)) job.choices->applicable.push_back(schedule);
    }
  } else if (job.variant == Variant::tuned) {
    as_users_do(job.schedule);
  } else {
    detail::run_textbook<P>(job.stream, source, op, rest...);
  }
}

template <class Mapping, int Rank, class T>
struct Uses {
  template <class U = T>
  static View<U, Rank, Mapping> view(const Storage* array) {
    return static_cast<const Layout<Mapping>*>(array)->template view<U, Rank>();
  }
  template <class Result>
  static Result* out(const Job& job) {
    return static_cast<Result*>(job.out);
  }

  template <class ViewType, class Op>
  static void each(const Job& job, const ViewType& array, const Op& op) {
    const auto call = [&](Schedule how) { for_each(how, array, op, job.stream); };
    perform<detail::ForEach>(job, call, array, op);
  }
  template <class Source, class Op, class Result>
  static void per_row(const Job& job, const Source& source, const Op& op, Result* results) {
    const auto call = [&](Schedule how) { reduce_rows(how, source, op, results, job.stream); };
    perform<detail::ReduceRows>(job, call, source, op, results);
  }
  template <class Source, class Op, class Result>
  static void per_column(const Job& job, const Source& source, const Op& op, Result* results) {
    const auto call = [&](Schedule how) { reduce_columns(how, source, op, results, job.stream); };
    perform<detail::ReduceColumns>(job, call, source, op, results);
  }

  static void increment(const Job& job) { each(job, view(job.array), Increment{}); }
  static void histogram(const Job& job) {
    each(job, view(job.array).as_const(), Histogram{out<unsigned long long>(job)});
  }
  template <class Op, class Result>
  static void sum(const Job& job) {
    per_row(job, view(job.array), Op{}, out<Result>(job));
  }
  template <class Result>
  static void dot(const Job& job) {
    per_row(job, zip(view(job.array), view<int>(job.partner)), Dot<Result>{}, out<Result>(job));
  }
  template <class Result>
  static void column_sum(const Job& job) {
    per_column(job, view(job.array), SumAndSeven<Result>{}, out<Result>(job));
  }
  template <class Op>
  static void weigh(const Job& job) {
    const auto call = [&](Schedule how) {
      for_rows(how, view(job.array), Op{}, out<Number>(job), job.stream);
    };
    perform<detail::ForRows>(job, call, view(job.array), Op{}, out<Number>(job));
  }
  static void gather(const Job& job) {
    const auto* positions = static_cast<const Position<Rank>*>(job.positions);
    const Gather op{out<Number>(job)};
    const auto call = [&](Schedule how) {
      for_indices(how, view(job.array), positions, job.position_count, op, job.stream);
    };
    perform<detail::ForIndices>(job, call, view(job.array), op, positions, job.position_count);
  }
  static void stencil(const Job& job) {
    const auto call = [&](Schedule how) {
      for_neighbours(how, view(job.array), view(job.partner), Stencil{}, job.stream);
    };
    perform<detail::ForNeighbours>(job, call, view(job.array), Stencil{}, view(job.partner));
  }
};

}  // namespace layoutbench::conformance
