#pragma once

#include <span>
#include <string>
#include <vector>

#include "kernels/pipeline/types.h"
#include "kernels/runtime/buffer.h"
#include "kernels/runtime/host_memory.h"
#include "pipeline/grid/node_mask.h"

namespace unclip::pipeline {

/// Nodes side by side in a row, with none before or after them.
struct Run {
  int x, y, length;
  int first;  ///< the number of the node at x

  int end() const { return x + length; }
};

/// The nodes of a mask, numbered by rows, in host memory.
struct NodeGrid {
  explicit NodeGrid(const NodeMask& mask);

  /// -1 where there is none.
  int at(int x, int y) const { return node_at(shape, words.data(), x, y); }

  /// The runs of row `y`; none outside the grid.
  std::span<const Run> row(int y) const;

  /// Where each node lies.
  HostArray<Node> nodes() const;

  Grid shape;
  HostArray<NodeWord> words;
  HostVector<Run> runs;
  std::vector<int> row_starts;  ///< in `runs`, and one more for the end
};

/// The same in a device's memory. `grid` must outlive it.
struct DeviceGrid {
  DeviceGrid(Device& on, const NodeGrid& grid);

  Device& device;
  const NodeGrid& host;
  Grid shape;
  Buffer<NodeWord> words;
  Buffer<Node> nodes;
};

/// Values on a grid's nodes, in a device's memory.
struct Field {
  Grid shape = {};
  Buffer<NodeWord> words;
  Buffer<float> values;
  std::string route;  ///< that solved for them
  int unknowns = 0;   ///< of the system that it solved
};

/// The tiles that hold a node of a mask with this pitch, by rows.
std::vector<Tile> tiles_under(const NodeMask& mask, int pitch);

}  // namespace unclip::pipeline
