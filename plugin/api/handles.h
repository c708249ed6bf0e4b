#pragma once

#include <memory>
#include <mutex>

#include "pipeline/stages/compose.h"
#include "pipeline/stages/preview.h"
#include "plugin/api/view.h"

namespace unclip::plugin {

inline constexpr std::size_t render_stages = 3;

/// A device, for as long as its handle or any of its analyses lives.
struct SharedDevice {
  explicit SharedDevice(const DeviceOptions& options) : device(options) {}

  Device device;
  std::mutex turn;  ///< one call at a time, so that each can count its own traffic and memory
};

}  // namespace unclip::plugin

struct unclip_device {
  std::shared_ptr<unclip::plugin::SharedDevice> shared;
};

struct unclip_analysis {
  std::shared_ptr<unclip::plugin::SharedDevice> shared;  // first, so that it outlives the buffers
  unclip::plugin::View frame;                            ///< its shape alone
  float clip_threshold;
  std::optional<unclip::pipeline::GainField> gains;
  unclip::pipeline::Analysis analysis;
  unclip::Buffer<float> kept_tiles = {};  ///< of counts on OpenCL, for unclip_render_in_place
  unclip::Traffic traffic = {};
  std::size_t peak_bytes = 0;
  std::size_t timed_stages = 0;  ///< 0 when they were not timed

  // Each render leaves its figures here, during its turn.
  mutable std::vector<unclip_stage> stages = {};
  mutable unclip::pipeline::Peaks peaks = {};
  mutable std::uint64_t render_downloaded_bytes = 0;
  mutable unclip::pipeline::Previewer previewer = unclip::pipeline::Previewer(frame.channels);
};
