// The CPU's way with a small front: all of it at once, in the cache. It reads the matrix and the children's updates in
// one sweep each, where a tile at a time would pick them apart.
#pragma once

#include <algorithm>
#include <array>

#include "kernels/runtime/host_memory.h"
#include "kernels/runtime/launch.h"
#include "kernels/solver/blocks_cpu.h"

namespace unclip::solver::kernels {

/// The tiles of such a front take under half a megabyte.
inline constexpr int most_whole_strips = 10;

template <class Scalar>
class WholeFront {
 public:
  /// All zero.
  explicit WholeFront(Front front) : front_(front), strips_(strip_count(front)), tiles_(scratch()) {
    for (int strip = 0; strip < strips_; ++strip) {
      const int start = strip_start(front, strip);
      FOR_LANES (i, tile_side) places_[start + i] = strip * tile_area + i;
      for (int row = strip; row < strips_; ++row)
        std::fill_n(tile(row, strip), rounded_width(strip) * tile_side, Scalar());
    }
  }

  void set_entries(const int* pivots, const int* entry_starts, const int* entry_rows, const Scalar* values) {
    for (int pivot = 0; pivot < front_.pivots; ++pivot) {
      Scalar* const column = column_of(pivot);
      Scalar unwanted;  // takes the entries of the other triangle, which spares a branch that no CPU could predict
      for (int entry = entry_starts[pivots[pivot]], end = entry_starts[pivots[pivot] + 1]; entry < end; ++entry) {
        const int row = entry_rows[entry];
        const std::array targets = {column + places_[max(row, 0)], &unwanted};
        *targets[row < 0] = values[entry];
      }
    }
  }

  /// `rows` gives this front's row for each of the `side` rows of a child's update.
  void add_update(const Scalar* update, const int* rows, int side) {
    std::array<int, most_rows> places;
    for (int i = 0; i < side; ++i) places[i] = places_[rows[i]];
    for (int j = 0; j < side; update += side - ++j) {
      Scalar* const column = column_of(rows[j]);
      for (int i = j; i < side; ++i) column[places[i]] += update[i];
    }
  }

  void eliminate(Group group, int* failure) {
    for (int strip = 0; strip < strips_in(front_.pivots); ++strip) {
      alignas(64) Scalar spare[tile_side];
      factor_tile(tile(strip, strip), spare, width(strip), failure, front_.first_pivot + strip * tile_side);
      for (int row = strip + 1; row < strips_; ++row) divide_tile(tile(row, strip), tile(strip, strip), width(strip));
      for (int column = strip + 1; column < strips_; ++column) {
        for (int row = column; row < strips_; ++row) {
          subtract_slabs<true>(group, tile(row, column), tile(row, strip), width(row), tile(column, strip),
                               width(column), width(strip));
        }
      }
    }
  }

  void store(Scalar* panel, Scalar* update) {
    for (int column = 0; column < front_.rows; ++column) {
      const bool in_panel = column < front_.pivots;
      Scalar* const target =
          in_panel ? panel + Offset{column} * front_.rows : update + (update_column(front_, column) - front_.update);
      const Scalar* const source = column_of(column);
      for (int strip = places_[column] / tile_area; strip < strips_; ++strip) {
        const int start = strip_start(front_, strip), first = in_panel ? 0 : max(column - start, 0);
        std::copy_n(source + strip * tile_area + first, width(strip) - first, target + start + first);
      }
    }
  }

 private:
  static constexpr int most_rows = most_whole_strips * tile_side;

  static Scalar* scratch() {
    thread_local HostArray<Scalar> tiles(most_whole_strips * most_whole_strips * tile_area);
    return tiles.data();
  }

  int width(int strip) const { return strip_start(front_, strip + 1) - strip_start(front_, strip); }
  int rounded_width(int strip) const {
    return (width(strip) + 7) / 8 * 8;
  }  // the products take up to 8 columns at once
  Scalar* tile(int row_strip, int column_strip) { return tiles_ + (column_strip * strips_ + row_strip) * tile_area; }
  Scalar* column_of(int column) {
    return tile(0, places_[column] / tile_area) + places_[column] % tile_area * tile_side;
  }

  Front front_;
  int strips_;
  Scalar* tiles_;
  std::array<int, most_rows> places_;  // of each row, in a column
};

/// Does for the fronts of a stage with up to `most_whole_strips` what factor_tiles does for the others.
template <class Scalar>
void factor_whole_front(Group group, int first_front, Window window, const Front* fronts, const int* order,
                        const int* entry_starts, const int* entry_rows, const int* places, const Scalar* values,
                        const Scalar* child_updates, Scalar* updates, Scalar* panels, int* failure) {
  const Front front = fronts[first_front + group_index(group)];
  if (strip_count(front) > most_whole_strips) return;
  WholeFront<Scalar> whole(front);
  whole.set_entries(order + front.first_pivot, entry_starts, entry_rows, values);
  for (const Front& child : std::span(fronts + front.first_child, front.children)) {
    whole.add_update(child_updates + (child.update - window.child_update), places + child.first_row + child.pivots,
                     child.rows - child.pivots);
  }
  whole.eliminate(group, failure);
  whole.store(panels + (front.panel - window.panel), updates + (front.update - window.update));
}

/// Its struct for `launch`, which is written out since OpenCL has no such kernel.
template <class Scalar>
struct FactorWholeFront {
  Argument<int> first_front;
  Argument<Window> window;
  Argument<const Front*> fronts;
  Argument<const int*> order, entry_starts, entry_rows, places;
  Argument<const Scalar*> values, child_updates;
  Argument<Scalar*> updates, panels;
  Argument<int*> failure;

  void run_on(Device& device, Groups groups) const {
    static constexpr Program for_the_cpu_alone = {};
    launch_function<&factor_whole_front<Scalar>>(device, for_the_cpu_alone, "factor_whole_front", groups, first_front,
                                                 window, fronts, order, entry_starts, entry_rows, places, values,
                                                 child_updates, updates, panels, failure);
  }
};

}  // namespace unclip::solver::kernels
