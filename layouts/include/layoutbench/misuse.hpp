#pragma once

// The mistakes that stop the compiler, and what it then says. A call that finds one instantiates
// report() and nothing else, so that its sentence is the only error. None of this is public.
namespace layoutbench::detail {

enum class Misuse {
  none,
  // Of host data: see data_checks.hpp.
  bare_pointer,
  bare_sizes,
  nesting,
  host_element,
  const_destination,
  conversion_stream,
  conversion_type,
  // Of patterns: see pattern_checks.hpp.
  not_an_array,
  zip_elsewhere,
  read_only_target,
  out_pointer,
  out_type,
  positions,
  position_rank,
  neighbour_arrays,
  host_lambda,
  plain_function,
  mutable_call,
  element_call,
  read_only_call,
  row_call,
  windows,
  index_call,
  neighbour_call,
  no_result,
  not_a_reduction,
  single_map,
  zip_map,
  combine,
  integer_total,
};

template <Misuse M>
void report() {
  static_assert(M != Misuse::bare_pointer,
                "a pointer has no shape: pass rows(pointers, n, m) or packed(values, shape)");
  static_assert(M != Misuse::bare_sizes,
                "give the sizes as a Shape, such as Shape::rectangle(rows, columns)");
  static_assert(M != Misuse::nesting,
                "nest the vectors as deep as the array's rank, or pass packed(v.data(), shape)");
  static_assert(M != Misuse::host_element,
                "the host data must have the array's element type, in plain std::vectors, rows() "
                "or packed()");
  static_assert(M != Misuse::const_destination,
                "download writes to the host data: pass data that is neither const nor temporary");
  static_assert(M != Misuse::conversion_stream,
                "converting to another layout takes a stream: pass (array, stream)");
  static_assert(M != Misuse::conversion_type,
                "a conversion keeps the element type and rank: like<U>(array) makes another type");

  static_assert(M != Misuse::not_an_array,
                "this takes an array or its view: put host data in one first, such as Flat<T>");
  static_assert(M != Misuse::zip_elsewhere, "only reduce_rows takes a zip: pass one array");
  static_assert(M != Misuse::read_only_target,
                "this pattern writes to the array: pass it without as_const()");
  static_assert(M != Misuse::out_pointer,
                "out must be a typed, non-const pointer to device memory: see Buffer::data<T>()");
  static_assert(M != Misuse::out_type,
                "out must hold the type that the functor returns: check its element type");
  static_assert(M != Misuse::positions,
                "positions must be a pointer to Position<Rank> in device memory");
  static_assert(M != Misuse::position_rank,
                "the positions must have the array's rank: Position<2> or Position<3>");
  static_assert(
      M != Misuse::neighbour_arrays,
      "for_neighbours takes two arrays of one layout and rank: make out with like<T>(in)");

  static_assert(M != Misuse::host_lambda,
                "this lambda cannot run on the GPU: write [] __device__ (...) inside a function, "
                "and compile with --extended-lambda");
  static_assert(
      M != Misuse::plain_function,
      "a function cannot be sent to the GPU: call it from a __device__ lambda or functor");
  static_assert(M != Misuse::mutable_call,
                "threads share the functor: make operator() const, or drop the lambda's mutable");
  static_assert(M != Misuse::element_call,
                "for_each calls op(element): take one T&, where T is the array's element type");
  static_assert(M != Misuse::read_only_call,
                "this view is read-only: take one const T&, or pass it without as_const()");
  static_assert(M != Misuse::row_call, "for_rows calls op(row): take one const auto& row");
  static_assert(M != Misuse::windows,
                "a row functor with overlap() also needs identity() and combine(a, b), both const");
  static_assert(M != Misuse::index_call,
                "for_indices calls op(i, value) and only reads: take (Index, const T&)");
  static_assert(M != Misuse::neighbour_call,
                "for_neighbours calls op(around): take a const Neighbourhood<T, Rank>& with the "
                "input's type and rank");
  static_assert(M != Misuse::no_result, "the functor returns nothing: return its result");

  static_assert(M != Misuse::not_a_reduction,
                "a reduction has identity(), map() and combine(), all const: use Sum<T>{} or "
                "reduction(identity, map, combine)");
  static_assert(M != Misuse::single_map,
                "map must be const and take one const T&: for two elements, pass zip(a, b)");
  static_assert(M != Misuse::zip_map,
                "with a zip, map must be const and take an element of each array: (const A&, "
                "const B&)");
  static_assert(M != Misuse::combine,
                "map and combine(a, b) must return the identity's type, and combine must be const "
                "and take two of it");
  static_assert(M != Misuse::integer_total,
                "an integer would cut each partial result: give the identity and out a "
                "floating-point type, as in 0.f");
}

}  // namespace layoutbench::detail
