#pragma once

namespace layoutbench::bench {

/// From here on SIGINT, SIGTERM and SIGHUP only ask the run to stop. A SIGINT or SIGTERM that comes
/// half a second later ends it.
void catch_interrupts();

/// The signal that was caught, or 0.
int caught_signal();

/// Ends the process as the signal would have, had it not been caught.
[[noreturn]] void end_by(int signal);

}  // namespace layoutbench::bench
