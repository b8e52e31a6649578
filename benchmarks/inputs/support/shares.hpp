#pragma once

#include <layoutbench/detail/threads.hpp>

#include <algorithm>

namespace layoutbench::bench::inputs {

inline constexpr Index most_shares = 32;

/// Cuts `count` pieces of about `piece_bytes` into consecutive shares, and calls
/// `body(share, first, last)` for each, on all threads. The cuts do not depend on the machine, so
/// neither does a sum of the shares' sums.
template <class Body>
void for_shares(Index count, Index piece_bytes, const Body& body) {
  constexpr Index least_share_bytes = Index{4} << 20;
  const Index grain = std::max(detail::divide_up(count, most_shares),
                               detail::divide_up(least_share_bytes, piece_bytes));
  detail::parallel_for(count, grain,
                       [&](Index first, Index last) { body(first / grain, first, last); });
}

}  // namespace layoutbench::bench::inputs
