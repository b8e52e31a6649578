#pragma once

#include <layoutbench/detail/bundle_block.hpp>
#include <layoutbench/error.hpp>

#include <tuple>
#include <type_traits>
#include <utility>
#include <vector>  // For std::data and std::size: <iterator> is slower to compile.

namespace layoutbench {

/// One array in host memory: `{pointer, count}`, a vector, a std::array or a C array. With a const
/// `T` it can only be uploaded.
template <class T>
struct HostSpan {
  HostSpan(T* first, Index size) : values(first), count(size) {}
  template <
      class Container,
      class = std::enable_if_t<std::is_convertible_v<
          std::remove_pointer_t<decltype(std::data(std::declval<Container&>()))> (*)[], T (*)[]>>>
  HostSpan(Container&& container) : HostSpan(std::data(container), std::size(container)) {}

  T* values;
  Index count;
};

/// Owns several arrays, of any types and lengths, in one device allocation. Each starts on a
/// 256-byte boundary and is reached as its own type, so there is no offset for the caller to add.
///
///     Bundle<float, short> both(weights, labels, stream);
///     auto [device_weights, device_labels] = both.pointers();
///
/// Constructors, upload() and download() wait for earlier work on their stream and return when the
/// host data may be reused. Like a unique_ptr, it moves, and a const one gives writable pointers.
template <class... Ts>
class Bundle {
  static_assert(sizeof...(Ts) > 0, "a bundle holds at least one array");
  static_assert(((std::is_trivially_copyable_v<Ts> && !std::is_const_v<Ts>) && ...),
                "a bundle's element types must be trivially copyable, and not const");
  static_assert(((alignof(Ts) <= detail::BundleBlock::alignment_bytes) && ...),
                "a bundle aligns its arrays to 256 bytes and no more");

  template <class T>
  using Count = std::conditional_t<true, Index, T>;

 public:
  template <Index I>
  using Element = std::tuple_element_t<I, std::tuple<Ts...>>;

  /// Takes each array's number of elements. The values are unset. A `textbook` transfer packs the
  /// arrays and makes one cudaMemcpy; a `tuned` one streams them through reused pinned chunks.
  explicit Bundle(Count<Ts>... counts, const Stream& stream = {}, Variant variant = Variant::tuned,
                  Where where = Where::here())
      : block_(
            allocate({detail::BundleBlock::Size{counts, sizeof(Ts)}...}, stream, variant, where)) {}
  explicit Bundle(HostSpan<const Ts>... arrays, const Stream& stream = {},
                  Variant variant = Variant::tuned, Where where = Where::here())
      : Bundle(arrays.count..., stream, variant, where) {
    upload(arrays..., stream, where);
  }

  /// The I-th array, in device memory. Null if it is empty.
  template <Index I>
  Element<I>* data() const {
    return static_cast<Element<I>*>(block_.part(I));
  }
  /// The I-th array's number of elements.
  template <Index I>
  Index size() const {
    static_assert(I < sizeof...(Ts), "the bundle has fewer arrays");
    return block_.count(I);
  }
  /// Every array's data().
  std::tuple<Ts*...> pointers() const { return pointers_at(std::index_sequence_for<Ts...>{}); }
  /// Of the whole block, with the padding between arrays.
  Index bytes() const { return block_.bytes(); }

  /// New values for every array, in one transfer. The lengths must be the bundle's.
  void upload(HostSpan<const Ts>... arrays, const Stream& stream = {},
              Where where = Where::here()) {
    transfer(Direction::to_device, {HostPart{arrays.values, arrays.count}...}, stream, where);
  }
  /// Fills arrays that already have the bundle's lengths, in one transfer.
  void download(HostSpan<Ts>... arrays, const Stream& stream = {},
                Where where = Where::here()) const {
    transfer(Direction::to_host, {HostPart{arrays.values, arrays.count}...}, stream, where);
  }

  /// Frees the block now. Unlike the destructor, it reports a failure.
  void release(Where where = Where::here()) {
    detail::called_from(where, [&] { block_.release(); });
  }

 private:
  using HostPart = detail::BundleBlock::HostPart;

  static detail::BundleBlock allocate(const std::vector<detail::BundleBlock::Size>& sizes,
                                      const Stream& stream, Variant variant, Where where) {
    return detail::called_from(where, [&] { return detail::BundleBlock(sizes, stream, variant); });
  }
  void transfer(Direction direction, const std::vector<HostPart>& host, const Stream& stream,
                Where where) const {
    detail::called_from(where, [&] { block_.transfer(direction, host, stream); });
  }
  template <Index... Is>
  std::tuple<Ts*...> pointers_at(std::index_sequence<Is...>) const {
    return std::tuple<Ts*...>(data<Is>()...);
  }

  detail::BundleBlock block_;
};

}  // namespace layoutbench
