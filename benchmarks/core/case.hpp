#pragma once

#include <layoutbench/detail/function_ref.hpp>
#include <layoutbench/runtime.hpp>
#include <layoutbench/schedule.hpp>

#include <functional>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

namespace layoutbench::bench {

/// A check has failed. The case gets no times, and the run exits with code 1.
class WrongResult : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Runs a check, and says in its WrongResult what was checked.
inline void checked(const std::string& what, detail::FunctionRef<void()> verify) {
  try {
    verify();
  } catch (const WrongResult& wrong) {
    throw WrongResult("wrong result of " + what + ": " + wrong.what());
  }
}

/// A textbook's serial sum has drifted past the bound of a right one. The kernel is listed with
/// its error and is not ranked. The case goes on, and the run does not fail.
class Inexact : public std::runtime_error {
 public:
  Inexact(const std::string& message, double error) : runtime_error(message), error_(error) {}
  /// The worst result's distance from the right value, as a share of that value.
  double error() const { return error_; }

 private:
  double error_;
};

/// The least that a phase must move.
struct Traffic {
  Index payload_bytes = 0;
  Index index_bytes = 0;
};

/// How the driver and a tuned pattern on a GPU agree on a schedule.
struct ScheduleChoice {
  /// The pattern runs this one if it offers it, and otherwise its default.
  std::optional<Schedule> wanted;
  /// Set by the pattern: its default, and then the others that are worth trying.
  std::vector<Schedule> offered;
  std::optional<Schedule> ran;
};

/// A kernel with its operands in place. The driver launches it once untimed, poisons the outputs,
/// times it with a cold and with a warm cache, and verifies.
class KernelRun {
 public:
  virtual ~KernelRun() = default;
  virtual void poison() = 0;
  /// Queues the work on the case's stream.
  virtual void launch() = 0;
  /// Throws WrongResult.
  virtual void verify() = 0;
  virtual Traffic traffic() const = 0;
  /// False for work that waits for the device or queues hundreds of calls: behind a blocking kernel
  /// it would stall. Its time then includes the launches.
  virtual bool can_queue_blocked() const { return true; }
  /// Not null: its launches pass this to their Schedules, and the driver tries those on offer. It
  /// then asks the case for this kernel a second time.
  virtual ScheduleChoice* schedule_choice() { return nullptr; }
};

/// What only the case knows about its memory. The driver counts the rest.
struct Placement {
  /// Of upload and download. Only the upload moves the index.
  Traffic transfer;
  Index pitch_bytes = 0;
  int offset_bits = 0;
};

/// One life cycle of some data on the device. The driver calls these once each, in this order, and
/// times those that are phases. To time a process's first upload, it goes from first_touch straight
/// to free. After an exception it destroys the case, which must free all.
class Case {
 public:
  virtual ~Case() = default;
  virtual Stream stream() const = 0;

  virtual void alloc() = 0;
  virtual void upload() = 0;
  virtual Placement placement() const = 0;
  /// One read of every element. It is launched once, and its verify() checks the upload.
  virtual std::unique_ptr<KernelRun> first_touch() = 0;
  /// For each of the plan's kernels.
  virtual std::unique_ptr<KernelRun> kernel(const std::string& name) = 0;
  /// Poisons the download's destination.
  virtual void prepare_download() = 0;
  virtual void download() = 0;
  /// Checks the download, and spoils the device's copy so that no later case can pass on it.
  virtual void verify() = 0;
  /// False: the case does not take its sizes anew, and the next is not called.
  virtual bool prepare_reshape() { return false; }
  /// Builds the index again, in the memory that the case has. The check of `reupload` covers it.
  virtual void reshape() {}
  /// Makes new values for the device's copy. False: the case takes none, so the next two are not
  /// called, and the use `refreshed` has no ranking.
  virtual bool prepare_reupload() { return false; }
  /// Sends them into the memory that the case already has.
  virtual void reupload() {}
  /// Checks them, and leaves the device's copy spoiled.
  virtual void verify_reupload() {}
  virtual void free() = 0;
};

/// Why something was skipped, or how it failed.
struct Reason {
  std::string name;
  std::string reason;
};

/// A case that a workload offers.
struct CasePlan {
  std::string layout;
  Variant variant = Variant::tuned;
  /// Not empty: the case does not apply or fit, and `make` is not called.
  std::string why_skipped;
  std::vector<std::string> kernels;
  /// Kernels that were asked for and do not apply.
  std::vector<Reason> skipped_kernels;
  /// A fresh case for each life cycle.
  std::function<std::unique_ptr<Case>()> make;
  /// Those of `kernels` that are a user's. They never run to predict a cost.
  std::vector<std::string> whole_data_kernels;
};

/// Peers are shown beside the layouts, and not ranked.
inline bool is_peer(const std::string& layout) { return layout.starts_with("peer-"); }

}  // namespace layoutbench::bench
