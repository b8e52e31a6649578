// https://numpy.org/doc/stable/reference/generated/numpy.lib.format.html
#include "inputs/formats/npy_array.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <limits>

#include "inputs/formats/fortran_order.hpp"
#include "inputs/support/allocation.hpp"
#include "inputs/support/messages.hpp"
#include "inputs/support/shares.hpp"

namespace layoutbench::bench::inputs {
namespace {

constexpr Index most_header_bytes = 65535;
/// Fits the second-level cache, where the passes after a read then find it.
constexpr Index cached_block_bytes = Index{128} << 10;

/// IEEE 754 half precision.
struct Half {
  std::uint16_t bits;

  explicit operator float() const {
    // In a float's bit positions, the exponent is too low by the difference of the biases.
    const std::uint32_t magnitude = (bits & 0x7FFFU) << 13;
    const float size = (bits & 0x7C00) == 0x7C00 ? std::numeric_limits<float>::infinity()
                                                 : std::bit_cast<float>(magnitude) * 0x1p112F;
    return (bits & 0x8000) != 0 ? -size : size;
  }
};

template <class T>
T byte_swapped(T item) {
  if constexpr (sizeof(T) == 2) {
    return std::bit_cast<T>(__builtin_bswap16(std::bit_cast<std::uint16_t>(item)));
  } else if constexpr (sizeof(T) == 4) {
    return std::bit_cast<T>(__builtin_bswap32(std::bit_cast<std::uint32_t>(item)));
  } else if constexpr (sizeof(T) == 8) {
    return std::bit_cast<T>(__builtin_bswap64(std::bit_cast<std::uint64_t>(item)));
  } else {
    return item;
  }
}

bool is_integer(const NpyHeader& header) {
  return (header.kind == 'i' || header.kind == 'u' || header.kind == 'b') &&
         header.item_bytes <= 8 && std::has_single_bit(header.item_bytes);
}

std::span<char> as_chars(std::span<std::byte> bytes) {
  return {reinterpret_cast<char*>(bytes.data()), bytes.size()};
}

ValueBytes in_c_order(const ValueBytes& stored, const NpyHeader& header) {
  ValueBytes ordered = unset_bytes(stored.size(), "the array in C order");
  const auto read = [&](Index, Index first_byte, std::span<std::byte> part) {
    std::copy_n(stored.data() + first_byte, part.size(), part.data());
  };
  read_from_fortran_order(header.extents, stored.size() / header.count, read, ordered);
  return ordered;
}

}  // namespace

NpyArray::NpyArray(Read read, std::optional<Index> size_bytes, ReadAt read_at)
    : read_(std::move(read)), read_at_(std::move(read_at)) {
  std::array<char, 8> start{};
  position_bytes_ = read_(start);
  if (position_bytes_ < start.size() || std::string_view(start.data(), 6) != "\x93NUMPY") {
    reject("byte 1: this does not start as a NumPy array does; unpack it if it is compressed");
  }
  const int version = static_cast<unsigned char>(start[6]);
  if (version < 1 || version > 3) reject("byte 7: version {} of the format is unknown", version);
  std::array<char, 4> length{};
  read_exactly(std::span(length).first(version == 1 ? 2 : 4));
  Index header_bytes = 0;
  for (Index i = 0; i < length.size(); ++i) {
    header_bytes |= Index{static_cast<unsigned char>(length[i])} << (8 * i);
  }
  if (header_bytes > most_header_bytes) {
    reject("byte 9: a header of {} bytes passes the limit of {}", header_bytes, most_header_bytes);
  }
  std::string text(header_bytes, ' ');
  read_exactly(text);
  header_ = parse_npy_header(text);
  if (!size_bytes) return;
  const Index data_bytes = *size_bytes - std::min(*size_bytes, position_bytes_);
  if (saturating_product(header_.count, header_.item_bytes) > data_bytes) {
    reject("the header declares {} of {} bytes, but only {} bytes follow it",
           counted(header_.count, "item"), header_.item_bytes, data_bytes);
  }
}

ElementType NpyArray::nearest_type() const {
  const Index size = header_.item_bytes;
  if (is_integer(header_)) return ElementType::i32;
  if (header_.kind == 'f' && (size == 2 || size == 4)) return ElementType::f32;
  if (header_.kind == 'f' && size == 8) return ElementType::f64;
  if (header_.kind == 'c' && (size == 8 || size == 16)) return ElementType::c64;
  reject("the dtype {} is not bool, an integer, float16 to float64, complex64 or complex128{}",
         excerpt(header_.dtype),
         header_.kind == 'O' ? "; save ragged rows as json, numbers or a sparse npz" : "");
}

void NpyArray::read_exactly(std::span<char> target) {
  const Index read_bytes = read_(target);
  position_bytes_ += read_bytes;
  if (read_bytes < target.size()) reject("the array is cut short after byte {}", position_bytes_);
}

/// An archive also checks its CRC when a read meets the end.
bool NpyArray::has_more() {
  std::array<char, 1> byte{};
  return (read_at_ ? read_at_(position_bytes_, byte) : read_(byte)) > 0;
}

template <class Stored, class Number, class Visit>
void NpyArray::read_as(Visit& visit) {
  Index left = header_.count * (header_.item_bytes / sizeof(Stored));
  std::vector<Stored> stored(std::min(left, cached_block_bytes / sizeof(Stored)));
  std::vector<Number> numbers;
  for (; left > 0; left -= stored.size()) {
    stored.resize(std::min(left, stored.size()));
    read_exactly({reinterpret_cast<char*>(stored.data()), stored.size() * sizeof(Stored)});
    if (header_.swapped) {
      for (Stored& item : stored) item = byte_swapped(item);
    }
    if constexpr (std::is_same_v<Stored, Number>) {
      visit(std::span(stored));
    } else {
      numbers.resize(stored.size());
      std::ranges::transform(stored, numbers.begin(),
                             [](Stored item) { return static_cast<Number>(item); });
      visit(std::span(numbers));
    }
  }
}

/// Types that fit 32 signed bits come as `Narrow`, the others as `Wide`.
template <class Narrow, class Wide, class Visit>
void NpyArray::read_integers_as(Visit& visit) {
  const bool has_sign = header_.kind == 'i';
  switch (header_.item_bytes) {
    case 1:
      return has_sign ? read_as<std::int8_t, Narrow>(visit) : read_as<std::uint8_t, Narrow>(visit);
    case 2:
      return has_sign ? read_as<std::int16_t, Narrow>(visit)
                      : read_as<std::uint16_t, Narrow>(visit);
    case 4:
      return has_sign ? read_as<std::int32_t, Narrow>(visit) : read_as<std::uint32_t, Wide>(visit);
    default:
      return has_sign ? read_as<std::int64_t, Wide>(visit) : read_as<std::uint64_t, Wide>(visit);
  }
}

void NpyArray::read_unchanged(Values& values) {
  Tally tally;
  for (std::span<std::byte> rest = values.room_for_all(); !rest.empty();) {
    const auto block = rest.first(std::min(rest.size(), cached_block_bytes));
    read_exactly(as_chars(block));
    values.take_note_of(block, tally);
    rest = rest.subspan(block.size());
  }
  values.add(tally);
}

void NpyArray::read_in_shares(Values& values, bool transposed) {
  std::array<Tally, most_shares> tallies;
  const auto read = [&](Index share, Index first_byte, std::span<std::byte> part) {
    const Index from = position_bytes_ + first_byte;
    const Index read_bytes = read_at_(from, as_chars(part));
    if (read_bytes < part.size()) reject("the array is cut short after byte {}", from + read_bytes);
    values.take_note_of(part, tallies[share]);
  };
  const std::span<std::byte> all = values.room_for_all();
  const auto read_blocks = [&](Index share, Index first, Index last) {
    for (Index at = first * cached_block_bytes; first < last; ++first, at += cached_block_bytes) {
      read(share, at, all.subspan(at, std::min(all.size() - at, cached_block_bytes)));
    }
  };
  if (transposed) {
    read_from_fortran_order(header_.extents, header_.item_bytes, read, all);
  } else {
    for_shares(detail::divide_up(all.size(), cached_block_bytes), cached_block_bytes, read_blocks);
  }
  for (const Tally& tally : tallies) values.add(tally);
  position_bytes_ += all.size();
}

void NpyArray::read_converted(Values& values) {
  const auto append = [&](auto numbers) { values.append(numbers); };
  const Index part_bytes = header_.kind == 'c' ? header_.item_bytes / 2 : header_.item_bytes;
  if (is_integer(header_)) {
    read_integers_as<std::int32_t, double>(append);
  } else if (part_bytes == 2) {
    read_as<Half, float>(append);
  } else if (part_bytes == 4) {
    read_as<float, float>(append);
  } else {
    read_as<double, double>(append);
  }
}

void NpyArray::read_values(Dataset& dataset, std::optional<ElementType> requested) {
  const ElementType type = requested.value_or(nearest_type());
  const bool unchanged = !header_.swapped && header_.kind != 'u' && header_.kind != 'b' &&
                         type == nearest_type() && header_.item_bytes == bytes_of(type);
  const bool transposed = header_.fortran_order && header_.extents.size() > 1 && header_.count > 0;
  const bool in_two_steps = transposed && !(unchanged && read_at_);
  if (in_two_steps) require_memory(header_.count, 2 * bytes_of(type), "reordering the array");

  Values values(nearest_type(), requested, header_.count);
  if (!unchanged) {
    read_converted(values);
  } else if (read_at_) {
    read_in_shares(values, transposed);
  } else {
    read_unchanged(values);
  }
  values.move_into(dataset);
  if (in_two_steps) dataset.values = in_c_order(dataset.values, header_);
  if (has_more()) {
    dataset.notes.push_back(
        fmt::format("Skipped what follows the array, from byte {} on.", position_bytes_ + 1));
  }
}

void NpyArray::read_integers(const std::function<void(std::span<std::int64_t>)>& visit) {
  if (!is_integer(header_)) reject("expected integers, not the dtype {}", excerpt(header_.dtype));
  read_integers_as<std::int64_t, std::int64_t>(visit);
  if (has_more()) reject("more follows the array's end at byte {}", position_bytes_);
}

std::string NpyArray::read_word() {
  if ((header_.kind != 'S' && header_.kind != 'U') || header_.count != 1 ||
      header_.item_bytes > 64) {
    reject("expected one short string");
  }
  std::string word(header_.item_bytes, '\0');
  read_exactly(word);
  std::erase(word, '\0');  // Padding, and the upper bytes of UTF-32.
  return word;
}

}  // namespace layoutbench::bench::inputs
