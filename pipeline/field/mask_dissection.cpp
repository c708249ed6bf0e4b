#include "pipeline/field/mask_dissection.h"

#include <algorithm>
#include <array>
#include <numeric>
#include <utility>

#include "kernels/runtime/cpu/parallel.h"
#include "pipeline/field/mask_cut.h"

namespace unclip::pipeline {
namespace {

constexpr int largest_leaf = 32;  // unknowns: one tile of pivots
constexpr int pieces_per_thread = 8;

using TreeNode = solver::EliminationTree::Node;

/// The stretches from `begin` to `end`, whose unknowns will take `size` positions from `first` in the order.
struct Piece {
  int begin, end;
  int first, size;
  int parent;  // the position of the separator above them; -1 for none
};

/// Cuts pieces on one thread. The stretches of the halves go on top of those that it holds.
class alignas(64) Cutter {
 public:
  Cutter(std::span<int> order, int components) : order_(order), components_(components) {}

  /// Cuts until the halves have at most `small` unknowns, and hands each of those to `finish`.
  void cut(const Piece& piece, int small, const auto& finish) {
    const std::optional<MaskCut> line =
        piece.size > small
            ? finder_.best_cut(std::span(stretches).subspan(piece.begin, piece.end - piece.begin), piece.size)
            : std::nullopt;
    if (!line) return finish(piece);
    const int separator = piece.first + piece.size - line->separator, middle = piece.first + line->before;
    const int parent = line->separator > 0 ? separator : piece.parent;
    if (line->separator > 0) nodes.push_back({separator, line->separator, piece.parent});
    const auto [before, after, end] = divide(piece, *line, order_.data() + separator);
    cut({before, after, piece.first, line->before, parent}, small, finish);
    cut({after, end, middle, separator - middle, parent}, small, finish);
  }

  void cut_to_leaves(std::span<const Stretch> whole, const Piece& piece) {
    stretches.assign(whole.begin(), whole.end());
    cut({0, static_cast<int>(whole.size()), piece.first, piece.size, piece.parent}, largest_leaf,
        [&](const Piece& leaf) {
          int* next = &order_[leaf.first];
          for (int i = leaf.begin; i < leaf.end; ++i) next = list(stretches[i], 0, stretches[i].length, next);
          nodes.push_back({leaf.first, leaf.size, leaf.parent});
        });
  }

  HostArray<Stretch> stretches;
  HostVector<TreeNode> nodes;  ///< each with the position of its parent, and not yet the index

 private:
  int* list(const Stretch& stretch, int from, int to, int* next) const {
    for (int i = from; i < to; ++i) *next++ = stretch.unknown + i * components_;
    return next;
  }

  /// Lists the separator, and gives where the two halves begin and where the second ends.
  std::array<int, 3> divide(const Piece& piece, const MaskCut& line, int* separator) {
    const int before = static_cast<int>(stretches.size()), count = piece.end - piece.begin;
    stretches.resize(before + 2 * count);
    int before_end = before, after_end = before + count;
    for (int i = piece.begin; i < piece.end; ++i) {
      const Stretch whole = stretches[i];
      const int kept = line.count_before(whole, whole.reach), passed = line.count_before(whole, 0);
      separator = list(whole, kept, passed, separator);
      // Each is written in any case, and counts unless it is empty: no processor could predict those branches.
      stretches[before_end] = {whole.x, whole.y, kept, whole.unknown, whole.reach};
      stretches[after_end] = {whole.x + passed, whole.y, whole.length - passed, whole.unknown + passed * components_,
                              whole.reach};
      before_end += kept > 0;
      after_end += passed < whole.length;
    }
    stretches.erase(stretches.begin() + after_end, stretches.end());
    stretches.erase(stretches.begin() + before_end, stretches.begin() + before + count);
    return {before, before_end, static_cast<int>(stretches.size())};
  }

  std::span<int> order_;
  int components_;
  CutFinder finder_;
};

/// Every region is a tree of its own, so that the forest's depth does not grow with their number. Only those that are
/// too small to fill a leaf share one.
HostVector<Piece> pieces_of_regions(const NodeGrid& grid, const Regions& regions, int components,
                                    HostArray<Stretch>& stretches) {
  HostVector<int> next(regions.sizes.size() + 1);
  for (const int region : regions.of_runs) next[region + 1] += components;
  std::partial_sum(next.begin(), next.end(), next.begin());

  HostVector<Piece> pieces;
  for (int region = 0, placed = 0; region < std::ssize(regions.sizes); ++region) {
    const int size = regions.sizes[region] * components;
    if (pieces.empty() || pieces.back().size + size > largest_leaf) pieces.push_back({next[region], 0, placed, 0, -1});
    pieces.back().end = next[region + 1];
    pieces.back().size += size;
    placed += size;
  }
  stretches.resize(next.back());
  for (std::size_t i = 0; i < grid.runs.size(); ++i) {
    const auto [x, y, length, first] = grid.runs[i];
    for (int c = 0; c < components; ++c)
      stretches[next[regions.of_runs[i]]++] = {x, y, length, first * components + c, 2 - c};
  }
  return pieces;
}

HostVector<TreeNode> joined(std::span<const Cutter> cutters, int unknowns) {
  HostArray<int> indices(unknowns);  // of the node that begins at each position, where one does
  HostVector<TreeNode> found, nodes;
  for (const Cutter& cutter : cutters) found.insert(found.end(), cutter.nodes.begin(), cutter.nodes.end());
  for (int i = 0; i < std::ssize(found); ++i) indices[found[i].first] = i;
  nodes.reserve(found.size());
  for (int position = 0; position < unknowns; position += nodes.back().count)
    nodes.push_back(found[std::exchange(indices[position], static_cast<int>(nodes.size()))]);
  for (TreeNode& node : nodes) node.parent = node.parent < 0 ? -1 : indices[node.parent];
  return nodes;
}

}  // namespace

solver::EliminationTree dissect_mask(const NodeGrid& grid, const Regions& regions, int components, int threads) {
  const int unknowns = grid.shape.count * components;
  HostArray<int> order(unknowns);
  std::vector<Cutter> cutters(threads + 1, Cutter(order, components));

  // The first cuts are few and quick. They leave enough pieces for the threads to share.
  Cutter& first = cutters.back();
  HostVector<Piece> pieces;
  const int small = std::max(unknowns / (pieces_per_thread * threads), largest_leaf);
  for (const Piece& region : pieces_of_regions(grid, regions, components, first.stretches))
    first.cut(region, small, [&](const Piece& piece) { pieces.push_back(piece); });

  parallel_for(threads, static_cast<int>(pieces.size()), 1, [&](int from, int to, int thread) {
    for (const Piece& piece : std::span(pieces).subspan(from, to - from))
      cutters[thread].cut_to_leaves(std::span(first.stretches).subspan(piece.begin, piece.end - piece.begin), piece);
  });
  HostVector<TreeNode> nodes = joined(cutters, unknowns);
  return {std::move(order), std::move(nodes)};
}

}  // namespace unclip::pipeline
