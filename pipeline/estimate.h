#pragma once

#include <cstddef>

#include "pipeline/field/route.h"

namespace unclip::pipeline {

struct MemoryBound {
  std::size_t host_bytes;  ///< as a MemoryAccount counts them, without buffers
  std::size_t buffer_bytes;
};

/// What `analyse` takes at most without turning to stages, whatever is clipped. The frame itself is not counted.
MemoryBound bound_analysis(const Device& device, Method method, int width, int height);

}  // namespace unclip::pipeline
