#include "examples/editor/stages.h"

#include <algorithm>
#include <cmath>
#include <stdexcept>

namespace editor {
namespace {

constexpr const char* source = R"(
#define HERE (int2)(get_global_id(0), get_global_id(1))
#define PLACE (get_global_id(1) * get_global_size(0) + get_global_id(0))
#define IN_TABLE(x, y) ((y) % 6 * 6 + (x) % 6)

kernel void balance(global const ushort* counts, int width, global const int* colours, global const float* blacks,
                    int2 corner, float4 gains, global float* mosaic) {
  const int2 at = corner + HERE;
  const int colour = colours[IN_TABLE(at.x, at.y)];
  const float light = counts[at.y * width + at.x] - blacks[IN_TABLE(at.x, at.y)];
  mosaic[PLACE] = light * (colour == 0 ? gains.x : colour == 1 ? gains.y : gains.z);
}

kernel void develop(global const float* mosaic, int4 roi, global const int* colours, int2 corner, float scale,
                    float margin, global float* pixels) {
  const float2 start = convert_float2(corner + HERE) * scale;
  const float2 from = max(start - margin, convert_float2(roi.xy));
  const float2 to = min(start + scale + margin, convert_float2(roi.xy + roi.zw));
  float3 sums = 0, weights = 1e-20f;
  for (int y = from.y; y < to.y; ++y) {
    for (int x = from.x; x < to.x; ++x) {
      const float2 cover = min(to, (float2)(x + 1, y + 1)) - max(from, (float2)(x, y));
      const float3 weight = select((float3)0, (float3)(cover.x * cover.y), colours[IN_TABLE(x, y)] == (int3)(0, 1, 2));
      sums += weight * mosaic[(y - roi.y) * roi.z + x - roi.x];
      weights += weight;
    }
  }
  vstore3(sums / weights, PLACE, pixels);
}
)";

/// Any 3 × 3 photosites hold every colour.
float margin_at(float scale) { return std::max(3 - scale, 0.0F) / 2; }

host::Gpu require_gpu() {
  std::optional<host::Gpu> gpu = host::open_gpu(source);
  if (!gpu) throw std::runtime_error("this editor needs an OpenCL device");
  return *std::move(gpu);
}

cl::Buffer upload(const cl::CommandQueue& queue, const auto& values) {
  return {queue, values.begin(), values.end(), false};
}

}  // namespace

unclip_view Image::view() const {
  return {.size = sizeof(unclip_view),
          .x = roi.x,
          .y = roi.y,
          .width = roi.width,
          .height = roi.height,
          .channels = channels,
          .cl_memory = values()};
}

Stages::Stages(const Photograph& photograph)
    : width_(photograph.input.width),
      height_(photograph.input.height),
      gpu_(require_gpu()),
      queue_(gpu_.context),
      counts_(upload(queue_, photograph.counts)),
      colours_(upload(queue_, photograph.colours)),
      blacks_(upload(queue_, photograph.blacks)) {}

unclip_view Stages::counts() const { return Image{counts_, {0, 0, width_, height_}, 1}.view(); }

Image Stages::new_image(highlights_roi roi, int channels) const {
  return {{gpu_.context, CL_MEM_READ_WRITE, sizeof(float) * roi.width * roi.height * channels}, roi, channels};
}

Image Stages::balance(highlights_roi roi, Rgb gains) {
  Image mosaic = new_image(roi, 1);
  gpu_.run(queue_, "balance", roi.width, roi.height, counts_, width_, colours_, blacks_, cl_int2{{roi.x, roi.y}},
           cl_float4{{gains[0], gains[1], gains[2]}}, mosaic.values);
  return mosaic;
}

highlights_roi Stages::needed_for(const Viewport& viewport) const {
  const auto first = [&](int pixel) {
    return std::max(static_cast<int>(static_cast<float>(pixel) * viewport.scale) - 1, 0);
  };
  const auto end = [&](int pixel, int size) {
    return std::min(static_cast<int>(static_cast<float>(pixel) * viewport.scale) + 2, size);
  };
  const auto [x, y, width, height] = viewport.pixels;
  return {first(x), first(y), end(x + width, width_) - first(x), end(y + height, height_) - first(y)};
}

Image Stages::develop(const Image& mosaic, const Viewport& viewport) {
  const auto [x, y, width, height] = viewport.pixels;
  Image picture = new_image(viewport.pixels, 3);
  gpu_.run(queue_, "develop", width, height, mosaic.values,
           cl_int4{{mosaic.roi.x, mosaic.roi.y, mosaic.roi.width, mosaic.roi.height}}, colours_, cl_int2{{x, y}},
           viewport.scale, margin_at(viewport.scale), picture.values);
  return picture;
}

std::vector<float> Stages::download(const Image& image) {
  std::vector<float> values(std::size_t{1} * image.roi.width * image.roi.height * image.channels);
  queue_.enqueueReadBuffer(image.values, CL_TRUE, 0, sizeof(float) * values.size(), values.data());
  return values;
}

}  // namespace editor
