// A piece is a set of unknowns that no entry joins to any other, except through the separators above it. Cutting it
// makes a front of its separator, and leaves two halves. A piece that is not cut is a leaf, and a front too.
#pragma once

#include <array>
#include <optional>
#include <span>

#include "pipeline/field/mask_cut.h"
#include "solver/multifrontal/arena.h"

namespace unclip::pipeline {

inline constexpr int largest_leaf = 32;  // unknowns: one tile of pivots

/// An unknown, as a row of a front.
struct FrontRow {
  int x, y, reach;
  int position;  ///< in the order
};

struct Piece {
  std::span<const Stretch> stretches;
  int first, size;                   ///< the positions that its unknowns will take in the order
  std::span<const FrontRow> parent;  ///< the rows of the front above it; none for a root
};

struct FoundFront {
  int first_pivot, pivots, rows;
  int parent_pivot;  ///< the first of its parent; -1 for a root
  int* list;         ///< as solver::store_rows takes it
};

/// Cuts pieces on one thread. What it gives out stays valid while it lives, and other threads may read it.
class alignas(64) Cutter {
 public:
  Cutter(std::span<int> order, int components) : order_(order), components_(components) {}

  /// Nothing for a leaf.
  std::optional<std::array<Piece, 2>> cut(const Piece& piece);
  void cut_to_leaves(const Piece& piece);

  const HostVector<FoundFront>& fronts() const { return fronts_; }

 private:
  std::array<std::span<const Stretch>, 2> divide(const Piece& piece, const MaskCut& line, FrontRow* separator);
  std::span<const FrontRow> add_front(const Piece& piece, const Outline& outline, int pivots, std::span<FrontRow> rows);

  std::span<int> order_;
  int components_;
  CutFinder finder_;
  solver::Arena<Stretch> stretches_;
  solver::Arena<FrontRow> rows_;
  solver::Arena<int> lists_;
  HostVector<FoundFront> fronts_;
};

}  // namespace unclip::pipeline
