#pragma once

#include <atomic>
#include <stdexcept>
#include <thread>

#include "pipeline/analysis.h"
#include "plugin/include/unclip.h"

namespace unclip::plugin {

struct Cancelled : std::runtime_error {
  Cancelled() : std::runtime_error("the progress callback cancelled the analysis") {}
};

/// While it lives, tells a host how far an analysis has come, and throws Cancelled from the next launch or stage once
/// the host says so.
class Monitor {
 public:
  Monitor(Device& device, unclip_progress callback, void* user) : device_(device), callback_(callback), user_(user) {
    if (callback_) device_.set_checkpoint([this] { ask(); });
  }
  Monitor(const Monitor&) = delete;
  Monitor& operator=(const Monitor&) = delete;
  ~Monitor() { device_.set_checkpoint({}); }

  void end_stage() {
    ++stages_done_;
    ask();
  }

  void end_analysis() {
    stages_done_ = stages;
    ask();
  }

 private:
  static constexpr int stages = pipeline::analysis_stages + 2;  // with the upload and the last wait

  void ask() {
    const bool may_call = callback_ && std::this_thread::get_id() == caller_ && !is_cancelled_;
    if (may_call && callback_(user_, static_cast<double>(stages_done_) / stages) != 0) is_cancelled_ = true;
    if (is_cancelled_) throw Cancelled();
  }

  Device& device_;
  unclip_progress callback_;
  void* user_;
  std::thread::id caller_ = std::this_thread::get_id();
  int stages_done_ = 0;
  std::atomic<bool> is_cancelled_ = false;
};

}  // namespace unclip::plugin
