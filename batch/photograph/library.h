// The C interface in the types of files/. Running out of memory throws OutOfMemory, and any other failure Failure.
#pragma once

#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

#include "batch/photograph/settings.h"
#include "files/raw/mosaic.h"
#include "files/raw/photograph.h"

namespace unclip::batch::library {

struct Failure : std::runtime_error {
  explicit Failure(unclip_status cause) : std::runtime_error(unclip_error_message()), status(cause) {}

  unclip_status status;
};

unclip_view view_of(const files::Mosaic& mosaic, int channels);
unclip_sensor sensor_of(const files::Photograph& photograph);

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
  Analysis(const Device& device, const files::Photograph& photograph, const files::Mosaic& mosaic,
           const Settings& settings = {}, Timing timing = Timing::none);

  Analysis(const Device& device, const unclip_sensor& sensor, const unclip_view& frame,
           const pipeline::Shading& shading, const Settings& settings, Timing timing = Timing::none);

  /// Its pointers live as long as this analysis.
  unclip_report report() const;

  /// Replaces the clipped photosites of the analysed `mosaic`. A `ceiling` of 0 is none.
  void render(files::Mosaic& mosaic, const Settings& look = {}, float ceiling = 0) const;
  void render(const unclip_view& frame, const Settings& look, float ceiling = 0) const;

  /// How many channels are clipped around each photosite.
  Plane<float> mask() const;

 private:
  int width_, height_, channels_;
  std::unique_ptr<unclip_analysis, decltype(&unclip_analysis_free)> handle_{nullptr, unclip_analysis_free};
};

}  // namespace unclip::batch::library
