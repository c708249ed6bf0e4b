// The editor's own stages around the highlights module, on its own OpenCL queue.
#pragma once

#include "examples/editor/photograph.h"
#include "examples/host/gpu.h"

namespace editor {

/// What the user looks at: a rectangle of the frame, after that has been scaled down by `scale`.
struct Viewport {
  float scale;
  highlights_roi pixels;
};

/// Floats on the device, in packed rows.
struct Image {
  unclip_view view() const;

  cl::Buffer values;
  highlights_roi roi;
  int channels;
};

class Stages {
 public:
  /// Uploads the counts, once. Throws std::runtime_error when there is no OpenCL device.
  explicit Stages(const Photograph& photograph);

  void* queue() const { return queue_(); }
  std::string device_name() const { return queue_.getInfo<CL_QUEUE_DEVICE>().getInfo<CL_DEVICE_NAME>(); }
  unclip_view counts() const;

  Image new_image(highlights_roi roi, int channels) const;
  /// The mosaic with black taken off, times the gains.
  Image balance(highlights_roi roi, Rgb gains);
  /// The photosites that `develop` reads.
  highlights_roi needed_for(const Viewport& viewport) const;
  /// The mean of each colour under each pixel, or within one photosite of it when the pixel is smaller than that.
  Image develop(const Image& mosaic, const Viewport& viewport);

  void finish() { queue_.finish(); }
  std::vector<float> download(const Image& image);

 private:
  int width_, height_;
  host::Gpu gpu_;
  cl::CommandQueue queue_;
  cl::Buffer counts_, colours_, blacks_;
};

}  // namespace editor
