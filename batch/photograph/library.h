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

void check(unclip_status status);

/// A `ceiling` of 0 is none.
unclip_render_options options_of(const Settings& look, float ceiling = 0);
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

using AnalysisHandle = std::unique_ptr<unclip_analysis, decltype(&unclip_analysis_free)>;

/// `gain_map` may be null.
AnalysisHandle analyse(const Device& device, const unclip_sensor& sensor, const unclip_view& frame,
                       const unclip_view* gain_map, const Settings& settings, Timing timing = Timing::none);

class Analysis {
 public:
  /// `mosaic` is what `subtract_black` makes of the photograph. OpenCL is sent the counts instead, where they tell it.
  Analysis(const Device& device, const files::Photograph& photograph, const files::Mosaic& mosaic,
           const Settings& settings = {}, Timing timing = Timing::none);

  /// Its pointers live as long as this analysis.
  unclip_report report() const;

  /// Replaces the clipped photosites of the analysed `mosaic`. A `ceiling` of 0 is none.
  void render(files::Mosaic& mosaic, const Settings& look = {}, float ceiling = 0) const;

  /// How many channels are clipped around each photosite.
  Plane<float> mask() const;

 private:
  unclip_view frame_;  // for its shape
  AnalysisHandle handle_{nullptr, unclip_analysis_free};
};

}  // namespace unclip::batch::library
