#pragma once

#include <layoutbench/array.hpp>
#include <layoutbench/views/sliced.hpp>

namespace layoutbench {

class SlicedLayout : public Layout<SlicedMapping> {
 public:
  static constexpr LayoutInfo info{"sliced", "32 rows interleaved, so a thread per row coalesces",
                                   Memory::device, 2};
  SlicedLayout(const LayoutInfo& layout_info, const Request& request);
  static Index needed_bytes(const Request& request);

 private:
  void upload_tables(const Stream& stream) override;
  void transfer_textbook(const HostBytes& rows, Direction direction, const Stream& stream) override;

  std::vector<Index> begins_;
};

/// Sliced ELLPACK: each 32 rows are padded to their longest. for_each may zero the padding.
template <class T>
using Sliced = Array<SlicedLayout, T, 2>;

}  // namespace layoutbench
