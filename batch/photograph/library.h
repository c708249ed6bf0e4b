#pragma once

#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

#include "batch/photograph/settings.h"
#include "files/raw/levels/levels.h"
#include "files/raw/mosaic.h"

// The C interface in the types of files/, for the program and the adapters that read files. Every failure throws
// Failure with the library's message.

namespace unclip::library {

struct Failure : std::runtime_error {
  explicit Failure(unclip_status cause) : std::runtime_error(unclip_error_message()), status(cause) {}

  unclip_status status;
};

/// The CPU first.
std::vector<unclip_device_info> list_devices();

class Device {
 public:
  Device(const std::string& name, int threads, bool hides_double = false, std::size_t memory_bytes = 0);

  /// "cpu" or "opencl:N".
  std::string name() const;
  unclip_device* handle() const { return handle_.get(); }

 private:
  std::unique_ptr<unclip_device, decltype(&unclip_device_close)> handle_{nullptr, unclip_device_close};
};

enum class Timing { none, each_stage };

class Analysis {
 public:
  Analysis(const Device& device, const Raw& raw, const Levels& levels, const Mosaic& mosaic,
           const Settings& settings = {}, Timing timing = Timing::none, std::size_t host_bytes = 0);

  Analysis(const Device& device, const unclip_sensor& sensor, const unclip_view& frame, const Settings& settings,
           Timing timing = Timing::none, std::size_t host_bytes = 0);

  /// Its pointers live as long as this analysis.
  unclip_report report() const;

  /// Replaces the clipped photosites of the analysed `mosaic`. A `ceiling` of 0 is none.
  void render(Mosaic& mosaic, const Settings& look = {}, float ceiling = 0) const;
  void render(const unclip_view& frame, const Settings& look, float ceiling = 0) const;

  /// How many channels are clipped around each photosite.
  Plane<float> mask() const;

 private:
  int width_, height_, channels_;
  std::unique_ptr<unclip_analysis, decltype(&unclip_analysis_free)> handle_{nullptr, unclip_analysis_free};
};

}  // namespace unclip::library
