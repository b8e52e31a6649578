#include "timing/interrupt.hpp"

#include <atomic>
#include <chrono>
#include <csignal>
#include <cstdlib>

namespace layoutbench::bench {
namespace {

using Clock = std::chrono::steady_clock;

/// One request can arrive twice: `timeout` signals its child and then its whole group.
constexpr std::chrono::milliseconds same_request{500};

std::atomic<int> caught{0};
std::atomic<Clock::time_point> caught_at;

void on_signal(int signal) {
  if (caught == 0) {
    caught_at = Clock::now();
    caught = signal;
  } else if (signal != SIGHUP && Clock::now() - caught_at.load() > same_request) {
    // A hang-up comes from both the shell and the kernel, and nobody is left to be impatient.
    end_by(signal);
  }
}

}  // namespace

void catch_interrupts() {
  struct sigaction action{};
  action.sa_handler = on_signal;
  action.sa_flags = SA_NODEFER | SA_RESTART;
  sigaction(SIGINT, &action, nullptr);
  sigaction(SIGTERM, &action, nullptr);
  struct sigaction on_hang_up{};
  sigaction(SIGHUP, nullptr, &on_hang_up);
  const bool under_nohup = on_hang_up.sa_handler == SIG_IGN;
  if (!under_nohup) sigaction(SIGHUP, &action, nullptr);
}

int caught_signal() { return caught; }

void end_by(int signal) {
  std::signal(signal, SIG_DFL);
  std::raise(signal);
  std::_Exit(128 + signal);  // A container's first process is spared the default action.
}

}  // namespace layoutbench::bench
