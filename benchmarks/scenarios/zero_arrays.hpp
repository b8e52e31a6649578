#pragma once

#include <layoutbench/borrowed.hpp>

#include "core/case.hpp"

namespace layoutbench::bench {

/// Queues the kernel that sets every element to zero, in the table's own variant.
void clear_through_table(const BorrowedLayout& table, const Stream& stream, ScheduleChoice* choice);

}  // namespace layoutbench::bench
