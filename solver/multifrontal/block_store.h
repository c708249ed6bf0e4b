#pragma once

#include <span>
#include <utility>

#include "kernels/runtime/buffer.h"
#include "kernels/runtime/host_memory.h"
#include "solver/multifrontal/staging.h"

namespace unclip::solver {

/// The blocks of a factor: all on the device, or parked on the host and seen through a window.
template <class Scalar>
class KeptBlocks {
 public:
  KeptBlocks(Device& device, const Staging& staging) : window_(device, staging.kept_window) {
    if (staging.parked) parked_.resize(staging.stages.back().kept.first + staging.stages.back().kept.size);
  }

  Buffer<Scalar>& window() { return window_; }
  /// The offset of the window's first scalar while `stage` is in it.
  Offset origin(const Stage& stage) const { return parked_.empty() ? 0 : stage.kept.first; }

  void park(const Stage& stage) {
    if (!parked_.empty()) window_.download(on_host(stage));
  }
  void fetch(const Stage& stage) {
    if (!parked_.empty()) window_.upload(on_host(stage));
  }

  std::vector<Scalar> download() const {
    return parked_.empty() ? window_.download() : std::vector(parked_.begin(), parked_.end());
  }

 private:
  std::span<Scalar> on_host(const Stage& stage) {
    return std::span(parked_).subspan(stage.kept.first, stage.kept.size);
  }

  Buffer<Scalar> window_;
  HostArray<Scalar> parked_;
};

/// Carries blocks from one tier up to the next. Between `begin` and `end`, the two buffers start at the stage's
/// `received` and `handed` extents.
template <class Scalar>
class HandedBlocks {
 public:
  HandedBlocks(Device& device, const Staging& staging)
      : parked_(staging.parked), received_(device, staging.handed_window), handed_(device, staging.handed_window) {}

  const Buffer<Scalar>& received() const { return received_; }
  Buffer<Scalar>& handed() { return handed_; }

  void begin(const Stage& stage) {
    if (!parked_) return;
    received_.upload(std::span(tier_below_).subspan(consumed_, stage.received.size));
    consumed_ += stage.received.size;
  }

  void end(const Stage& stage) {
    if (!parked_) return std::swap(received_, handed_);
    this_tier_.resize(this_tier_.size() + stage.handed.size);
    handed_.download(std::span(this_tier_).last(stage.handed.size));
    if (stage.ends_tier) {
      tier_below_ = std::exchange(this_tier_, {});
      consumed_ = 0;
    }
  }

 private:
  bool parked_;
  Buffer<Scalar> received_, handed_;
  HostArray<Scalar> tier_below_, this_tier_;
  Offset consumed_ = 0;
};

}  // namespace unclip::solver
