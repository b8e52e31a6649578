#pragma once

#include <string_view>

#include "kernels/with_results.hpp"

namespace layoutbench::bench {

/// 1 for a string that contains the key. A long one may be searched in overlapping windows.
struct Contains {
  static constexpr unsigned key_size = 2;
  char key[key_size];

  template <class Row>
  LB_HOST_DEVICE std::uint8_t operator()(const Row& text) const {
    for (decltype(text.size()) start = 0; start + key_size <= text.size(); ++start) {
      unsigned same = 0;
      while (same < key_size && text[start + same] == key[same]) ++same;
      if (same == key_size) return 1;
    }
    return 0;
  }

  LB_HOST_DEVICE unsigned overlap() const { return key_size - 1; }
  LB_HOST_DEVICE std::uint8_t identity() const { return 0; }
  LB_HOST_DEVICE std::uint8_t combine(std::uint8_t a, std::uint8_t b) const { return a | b; }
  LB_HOST_DEVICE bool is_final(std::uint8_t found) const { return found != 0; }
};

/// The key is "he": English has it often, and so do the generated letters.
template <class T>
struct Find : KernelWithResults<std::uint8_t> {
  static constexpr KernelInfo info{"find", "marks the strings that contain a key"};
  using Types = TypeList<char>;

  Find(const HostData& host, const Stream& stream)
      : KernelWithResults(host, stream, host.shape().row_count(), [&](Index leaf) {
          const std::string_view text(host.row<char>(leaf), host.shape().rows().size(leaf));
          return Expected<std::uint8_t>(text.find("he") != std::string_view::npos);
        }) {}

  template <class ViewType>
  void launch(const ViewType& view, const Schedules& on, const Subject&) const {
    on.for_rows(view, Contains{{'h', 'e'}}, results());
  }
};

}  // namespace layoutbench::bench
