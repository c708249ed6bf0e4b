// The stages around the highlights module: levels, white balance and demosaic, on the CPU and on OpenCL.
#pragma once

#include <array>
#include <vector>

#include "examples/host/gpu.h"
#include "examples/host/module.h"

namespace pixel_pipe {

using host::check, host::Gpu, host::highlights;

/// From an RGGB sensor.
struct Photograph {
  int width, height;
  std::vector<float> counts;
  float black, white;
  std::array<float, 3> balance;
};

/// RGBA, with one pixel for four photosites.
using Picture = std::vector<float>;

/// With the kernels of these stages.
std::optional<Gpu> open_gpu();

// Both run the whole pipe, and throw when a stage fails. `roi` begins and ends at even photosites.
Picture run_on_cpu(highlights_piece* piece, const Photograph& photograph, highlights_roi roi);
Picture run_on_gpu(highlights_piece* piece, const Photograph& photograph, highlights_roi roi, const Gpu& gpu,
                   cl::CommandQueue& queue);

}  // namespace pixel_pipe
