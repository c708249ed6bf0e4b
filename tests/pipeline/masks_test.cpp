#include <gtest/gtest.h>

#include <algorithm>
#include <random>

#include "pipeline/grid/hole_depth.h"
#include "pipeline/grid/regions.h"

namespace unclip {

using namespace pipeline;

namespace {

NodeMask mask_of(int columns, int rows, const std::function<bool(int, int)>& is_set) {
  NodeMask mask(columns, rows);
  for (int i = 0; i < columns * rows; ++i) {
    const int x = i % columns, y = i / columns;
    mask.words()[y * mask.words_per_row() + x / 32] |= static_cast<std::uint32_t>(is_set(x, y)) << x % 32;
  }
  return mask;
}

TEST(NodeMask, GrowsAndCoarsensAsTheDefinitionsSay) {
  std::mt19937 random(5);
  for (const int columns : {1, 31, 32, 33, 64, 97}) {
    const NodeMask mask = mask_of(columns, 11, [&](int, int) { return random() % 25 == 0; });
    const HostArray<Node> nodes = NodeGrid(mask).nodes();
    const NodeMask near = mask_of(columns, 11, [&](int x, int y) {
      return std::ranges::any_of(nodes, [&](Node node) { return std::abs(node.x - x) + std::abs(node.y - y) <= 2; });
    });
    const NodeMask coarse = mask_of((columns + 3) / 4, 3, [&](int x, int y) {
      return std::ranges::any_of(nodes, [&](Node node) { return node.x / 4 == x && node.y / 4 == y; });
    });
    EXPECT_EQ(mask.grown(2).words(), near.words()) << columns;
    EXPECT_EQ(mask.coarsened(4).words(), coarse.words()) << columns;
  }
}

TEST(NodeGrid, NumbersItsNodesByRows) {
  const NodeGrid grid(mask_of(70, 3, [](int x, int) { return x % 2 == 1; }));
  EXPECT_EQ(grid.at(1, 0), 0);
  EXPECT_EQ(grid.at(69, 2), 104);
  EXPECT_EQ(grid.at(68, 2), -1);
  EXPECT_EQ(grid.at(-1, 0), -1);
  EXPECT_EQ(grid.at(1, 3), -1);
}

TEST(Regions, AreWhatAFloodFills) {
  std::mt19937 random(9);
  const NodeGrid grid(mask_of(97, 23, [&](int, int) { return random() % 100 < 58; }));
  const HostArray<Node> nodes = grid.nodes();
  HostArray<int> labels(grid.shape.count, -1);
  std::vector<int> sizes;
  const std::function<void(int)> flood = [&](int node) {
    if (node < 0 || labels[node] >= 0) return;
    labels[node] = static_cast<int>(sizes.size()) - 1;
    ++sizes.back();
    for (int side = 0; side < sides; ++side) flood(neighbour_of(grid.shape, grid.words.data(), nodes[node], side));
  };
  for (int node = 0; node < grid.shape.count; ++node) {
    if (labels[node] < 0) sizes.push_back(0);
    flood(node);
  }
  const Regions regions(grid);
  for (std::size_t i = 0; i < grid.runs.size(); ++i) EXPECT_EQ(regions.of_runs[i], labels[grid.runs[i].first]);
  EXPECT_TRUE(std::ranges::equal(regions.sizes, sizes));
}

TEST(HoleDepth, IsThatOfTheWidePartOnlyNearIt) {
  const NodeMask holes =
      mask_of(120, 31, [](int x, int y) { return (x >= 5 && x < 26 && y >= 5 && y < 26) || (x >= 5 && y == 15); });
  const NodeGrid grid(holes.grown(2));
  const HostArray<float> depths = hole_depths(grid, holes);
  EXPECT_FLOAT_EQ(depths[grid.at(15, 15)], 11);
  EXPECT_NEAR(depths[grid.at(4, 15)], 11 - 11 * depth_decay, 1e-4);
  EXPECT_FLOAT_EQ(depths[grid.at(110, 15)], 1);
}

}  // namespace
}  // namespace unclip
