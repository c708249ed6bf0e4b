#include "pipeline/estimate.h"

#include "kernels/pipeline/types.h"

namespace unclip::pipeline {
namespace {

// Bytes for each photosite. They are measured, with a margin, on the worst mask known: a frame full of regions that are
// just large enough to be solved on two layers.
MemoryBound bytes_per_photosite(Method method) {
  return method == Method::pcg ? MemoryBound{82, 30} : MemoryBound{method == Method::qr ? 98U : 36U, 100};
}

constexpr std::size_t fixed_buffer_bytes = 1 << 20;

}  // namespace

MemoryBound bound_analysis(const Device& device, Method method, int width, int height) {
  const std::size_t photosites = (std::size_t{tile_size} + width) * (std::size_t{tile_size} + height);
  const MemoryBound each = bytes_per_photosite(choose_route(device, method).method);
  const std::size_t row_sets = device.threads() * photosites / 32;  // two bits for each unknown and thread
  return {each.host_bytes * photosites + row_sets, each.buffer_bytes * photosites + fixed_buffer_bytes};
}

}  // namespace unclip::pipeline
