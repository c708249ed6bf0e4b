#pragma once

#include <array>
#include <optional>
#include <span>

#include "kernels/runtime/host_memory.h"

namespace unclip::pipeline {

/// The unknowns of one component on nodes that lie side by side.
struct Stretch {
  int x, y, length;
  int unknown;  ///< that of the node at x
  int reach;    ///< of the component's stencil, in nodes: 1 or 2
};

/// The directions of cuts, as (across, down): along a column, a row and the two diagonals.
inline constexpr std::array<std::array<int, 2>, 4> cut_directions = {{{1, 0}, {0, 1}, {1, 1}, {1, -1}}};

/// The octagon around some stretches: the least and the most of `across x + down y`, in each direction.
struct Outline {
  explicit Outline(std::span<const Stretch> stretches);

  /// True of every node whose stencil reaches a stretch, and of few others.
  bool is_near(int x, int y, int reach) const {
    int outside = 0;
    for (std::size_t i = 0; i < cut_directions.size(); ++i) {
      const int line = cut_directions[i][0] * x + cut_directions[i][1] * y;
      outside |= (line + reach - least[i]) | (most[i] + reach - line);
    }
    return outside >= 0;
  }

  std::array<int, cut_directions.size()> least, most;
};

/// The line `across x + down y = position`. Its separator is the unknowns before it whose stencil reaches it.
struct MaskCut {
  int across, down, position;
  int before, separator;  ///< how many unknowns there are

  /// How many of a stretch's nodes lie more than `margin` before the line.
  int count_before(const Stretch& stretch, int margin) const {
    const int room = position - margin - across * stretch.x - down * stretch.y;
    return room <= 0 ? 0 : across == 0 || room > stretch.length ? stretch.length : room;
  }
};

class CutFinder {
 public:
  /// The cut along a row, a column or a diagonal with the thinnest separator for its balance. Nothing when no line
  /// leaves unknowns on both sides. The stretches hold `size` unknowns.
  std::optional<MaskCut> best_cut(std::span<const Stretch> stretches, const Outline& outline, int size);

 private:
  /// How many more unknowns lie on a line than on the one before it.
  struct Step {
    int all, far_reaching;
  };

  HostVector<Step> steps_;
};

}  // namespace unclip::pipeline
