#pragma once

#include <layoutbench/config.hpp>
#include <layoutbench/detail/function_ref.hpp>

namespace layoutbench::detail {

/// The cores that this process may use, at most 16: more do not speed up a transfer.
Index thread_count();

/// Starts the pool if it is not running. Returns how many threads can work, this one included:
/// `thread_count()`, unless the system refused some.
Index start_threads();

/// Runs `lead` here while up to `helper_count` pool threads run `help`, and returns when all have
/// ended. The pool may be busy, so `lead` must be able to finish the job alone. `help` must not
/// throw, and must return once `lead` has ended, even by an exception.
void with_helpers(Index helper_count, FunctionRef<void()> help, FunctionRef<void()> lead);

/// Calls `body(first, last)` over [0, count) in steps of `grain`, on all threads. If bodies throw,
/// one of their exceptions is thrown here.
void parallel_for(Index count, Index grain, FunctionRef<void(Index, Index)> body);

}  // namespace layoutbench::detail
