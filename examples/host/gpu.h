#pragma once

#define CL_HPP_ENABLE_EXCEPTIONS
#define CL_HPP_MINIMUM_OPENCL_VERSION 120
#define CL_HPP_TARGET_OPENCL_VERSION 120
#include <CL/opencl.hpp>
#include <array>
#include <optional>

namespace host {

/// A host's own context and kernels.
struct Gpu {
  /// Runs a kernel once for each pixel.
  void run(cl::CommandQueue& queue, const char* kernel, std::size_t width, std::size_t height,
           const auto&... arguments) const {
    cl::KernelFunctor<std::decay_t<decltype(arguments)>...>(program, kernel)({queue, {width, height}}, arguments...);
  }

  cl::Context context;
  cl::Program program;
};

/// A GPU, or else any OpenCL device with images.
std::optional<Gpu> open_gpu(const char* kernels);

}  // namespace host
