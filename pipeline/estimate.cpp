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
constexpr std::size_t host_bytes_of_thread = 1 << 20;  // the arenas in which it plans, and its tiles of a front

}  // namespace

MemoryBound bound_analysis(const Device& device, Method method, int width, int height) {
  const std::size_t photosites = (std::size_t{tile_size} + width) * (std::size_t{tile_size} + height);
  const bool may_turn_to_qr = method == Method::automatic && !device.info().has_double;
  const MemoryBound each = bytes_per_photosite(may_turn_to_qr ? Method::qr : method);
  return {each.host_bytes * photosites + device.threads() * host_bytes_of_thread,
          each.buffer_bytes * photosites + fixed_buffer_bytes};
}

}  // namespace unclip::pipeline
