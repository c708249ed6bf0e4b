#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "kernels/runtime/backend.h"
#include "solver/plan.h"

namespace unclip::solver {

/// A run of scalars, in the numbering of BlockOffsets.
struct Extent {
  Offset first = 0, size = 0;
};

/// Where each front's blocks begin, and one more for the end.
struct BlockOffsets {
  std::vector<Offset> kept;    ///< its part of the factor
  std::vector<Offset> handed;  ///< what it hands to its parent
};

BlockOffsets panel_and_update_offsets(const Plan& plan);

/// Fronts of one tier that are on the device together.
struct Stage {
  int first_front, last_front;
  bool ends_tier;
  Extent kept, handed, received;  ///< `received` is what their children handed up
};

/// The memory that a factorisation may use, and what it needs beside the fronts' blocks. All in bytes.
struct MemoryTerms {
  std::size_t budget;
  std::uint64_t largest_buffer;  ///< 0 for no limit on a buffer
  std::size_t scalar;
  std::size_t always, while_factoring, while_solving;
};

/// How a factorisation goes through the forest. When all fits, a stage is a tier and no block leaves the device.
/// Otherwise stages are as large as the budget allows, and finished blocks are parked on the host.
struct Staging {
  std::vector<Stage> stages;
  bool parked = false;
  Offset kept_window = 0, handed_window = 0;  ///< the sizes of the device's buffers, in scalars
  std::size_t peak_bytes = 0;
};

/// Throws OutOfMemory when not even one front at a time fits.
Staging plan_stages(const Plan& plan, const BlockOffsets& offsets, const MemoryTerms& terms);

}  // namespace unclip::solver
