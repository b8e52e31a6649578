#include <layoutbench/detail/threads.hpp>
#include <layoutbench/error.hpp>

#include <sched.h>

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <exception>
#include <mutex>
#include <thread>
#include <vector>

namespace layoutbench::detail {
namespace {

class Pool {
 public:
  /// An open call for helpers. It is withdrawn on destruction, which waits for those who came.
  class Job {
   public:
    Job(Pool& pool, Index helper_count, FunctionRef<void()> help) : pool_(pool), help_(help) {
      {
        const std::lock_guard<std::mutex> lock(pool_.mutex_);
        pool_.tickets_.insert(pool_.tickets_.end(), helper_count, this);
      }
      pool_.has_tickets_.notify_all();
    }
    Job(const Job&) = delete;
    Job& operator=(const Job&) = delete;
    ~Job() {
      {
        const std::lock_guard<std::mutex> lock(pool_.mutex_);
        auto& tickets = pool_.tickets_;
        tickets.erase(std::remove(tickets.begin(), tickets.end(), this), tickets.end());
      }
      // Helpers are on their last piece of work, which is shorter than a sleep and a wake-up.
      while (running_ != 0) std::this_thread::yield();
    }

   private:
    friend Pool;
    Pool& pool_;
    FunctionRef<void()> help_;
    std::atomic<Index> running_{0};
  };

  /// Never destroyed: its threads sleep until the process ends.
  static Pool& instance() {
    static Pool* const pool = new Pool;
    return *pool;
  }

  Index helper_count() const { return helper_count_; }

 private:
  /// A limit on processes or address space may allow fewer helpers, or none.
  Pool() {
    ignoring_errors([this] {
      for (; helper_count_ + 1 < thread_count(); ++helper_count_) {
        std::thread([this] { serve(); }).detach();
      }
    });
  }

  [[noreturn]] void serve() {
    for (;;) {
      std::unique_lock<std::mutex> lock(mutex_);
      has_tickets_.wait(lock, [&] { return !tickets_.empty(); });
      Job* job = tickets_.back();
      tickets_.pop_back();
      ++job->running_;
      lock.unlock();
      job->help_();
      --job->running_;
    }
  }

  std::mutex mutex_;
  std::condition_variable has_tickets_;
  std::vector<Job*> tickets_;
  Index helper_count_ = 0;
};

}  // namespace

Index thread_count() {
  static const Index count = [] {
    cpu_set_t allowed;
    const bool known = sched_getaffinity(0, sizeof allowed, &allowed) == 0;
    return std::min<Index>(known ? CPU_COUNT(&allowed) : 16, 16);
  }();
  return count;
}

Index start_threads() { return Pool::instance().helper_count() + 1; }

void with_helpers(Index helper_count, FunctionRef<void()> help, FunctionRef<void()> lead) {
  helper_count = std::min(helper_count, thread_count() - 1);
  if (helper_count == 0) return lead();
  const Pool::Job job(Pool::instance(), helper_count, help);
  lead();
}

void parallel_for(Index count, Index grain, FunctionRef<void(Index, Index)> body) {
  if (count == 0) return;
  std::atomic<Index> next{0};
  std::atomic<bool> failed{false};
  std::exception_ptr failure;
  const auto work = [&] {
    try {
      for (Index first = 0; !failed && (first = next.fetch_add(grain)) < count;) {
        body(first, std::min(first + grain, count));
      }
    } catch (...) {
      if (!failed.exchange(true)) failure = std::current_exception();
    }
  };
  with_helpers(divide_up(count, grain) - 1, work, work);
  if (failure) std::rethrow_exception(failure);
}

}  // namespace layoutbench::detail
