// No equation joins two regions, so they may be solved in any grouping. A GPU takes them all at once, to spare
// launches. The CPU takes a bundle of them at a time, whose plan and factor then stay in its cache and reuse the same
// memory.
#pragma once

#include <vector>

#include "pipeline/grid/regions.h"

namespace unclip::pipeline {

/// Some whole regions of a grid. Its buffers must be the CPU's.
struct Bundle {
  /// A grid of their nodes alone, in the same order.
  NodeGrid grid() const;

  /// Their terms, from those of the whole grid.
  Buffer<FieldTerms> take(Device& device, const Buffer<FieldTerms>& whole) const;
  /// Copies a field on their own grid into that on the whole one.
  void put_back(const Buffer<float>& part, int components, Buffer<float>& whole) const;

  int columns;           ///< of the whole grid
  int nodes = 0;         ///< in all runs
  HostVector<Run> runs;  ///< of the whole grid, by rows
};

/// Each bundle has up to `most_nodes`, or else one region. There are none when a single one would hold everything.
std::vector<Bundle> bundle_regions(const NodeGrid& grid, const Regions& regions, int most_nodes);

}  // namespace unclip::pipeline
