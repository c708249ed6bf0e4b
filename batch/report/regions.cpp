#include "batch/report/regions.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "pipeline/grid/regions.h"

namespace unclip::batch {
namespace {

constexpr int cells_across_square = 16;
constexpr float best_clipped_share = 0.65F;  // of a square

constexpr double doubtful_core_share = 0.05;  // of the frame
constexpr float doubtful_smear = 0.04F;       // a plateau's width over its height
constexpr float doubtful_level = 0.7F;        // of the declared white

/// The share of each cell of the framed picture that is clipped.
Plane<float> clipped_shares(const Rectangle& crop, const Plane<float>& clipped_channels, int cell) {
  Plane<float> shares((crop.width + cell - 1) / cell, (crop.height + cell - 1) / cell);
  for (int y = 0; y < crop.height; ++y) {
    for (int x = 0; x < crop.width; ++x) {
      if (clipped_channels(crop.x + x, crop.y + y) > 0)
        shares(x / cell, y / cell) += 1 / static_cast<float>(cell * cell);
    }
  }
  return shares;
}

/// Highest for a square around this cell that is well filled, and above all in its middle.
float merit_of(const Plane<float>& shares, int column, int row) {
  constexpr int reach = cells_across_square / 2;
  float sum = 0, weights = 0;
  for (int y = std::max(row - reach, 0); y < std::min(row + reach, shares.height()); ++y) {
    for (int x = std::max(column - reach, 0); x < std::min(column + reach, shares.width()); ++x) {
      const auto weight = static_cast<float>(2 * reach - std::abs(x - column) - std::abs(y - row));
      sum += weight * shares(x, y);
      weights += weight;
    }
  }
  return -std::abs(sum / weights - best_clipped_share);
}

struct Candidate {
  float area = 0, merit = -1;
  int column = 0, row = 0;
};

std::vector<Candidate> best_of_each_region(const Plane<float>& shares) {
  pipeline::NodeMask mask(shares.width(), shares.height());
  for (int y = 0; y < shares.height(); ++y) {
    for (int x = 0; x < shares.width(); ++x) {
      if (shares(x, y) > 0) mask.insert_run(x, x, y);
    }
  }
  const pipeline::NodeGrid grid(mask);
  const pipeline::Regions regions(grid);
  std::vector<Candidate> candidates(regions.sizes.size());
  for (std::size_t i = 0; i < grid.runs.size(); ++i) {
    const pipeline::Run& run = grid.runs[i];
    Candidate& best = candidates[regions.of_runs[i]];
    for (int x = run.x; x < run.end(); ++x) {
      best.area += shares(x, run.y);
      if (const float merit = merit_of(shares, x, run.y); merit > best.merit) best = {best.area, merit, x, run.y};
    }
  }
  return candidates;
}

bool shows_middle_of(const Rectangle& square, const Rectangle& other) {
  return square.contains({other.x + other.width / 2, other.y + other.height / 2, 1, 1});
}

}  // namespace

std::vector<Rectangle> find_close_ups(const files::Raw& raw, const Plane<float>& clipped_channels, int side,
                                      int count) {
  const Rectangle crop = raw.crop;
  side = std::min({side, crop.width, crop.height});
  const int cell = std::max(side / cells_across_square, 1);
  std::vector<Candidate> candidates = best_of_each_region(clipped_shares(crop, clipped_channels, cell));
  std::ranges::stable_sort(candidates, std::greater(), &Candidate::area);
  std::vector<Rectangle> squares;
  for (const Candidate& candidate : candidates) {
    const Rectangle square = {crop.x + std::clamp(candidate.column * cell - side / 2, 0, crop.width - side),
                              crop.y + std::clamp(candidate.row * cell - side / 2, 0, crop.height - side), side, side};
    const bool is_new =
        std::ranges::none_of(squares, [&](const Rectangle& shown) { return shows_middle_of(shown, square); });
    if (is_new && std::ssize(squares) < count) squares.push_back(square);
  }
  return squares;
}

std::vector<std::string> find_doubts(const files::Photograph& photograph, const Plane<float>& clipped_channels) {
  const files::Raw& raw = photograph.raw;
  std::vector<std::string> doubts;
  const std::span counts = clipped_channels.values();
  const double core_share = static_cast<double>(std::ranges::count(counts, 3.0F)) / static_cast<double>(counts.size());
  if (core_share >= doubtful_core_share)
    doubts.push_back(
        fmt::format("No colour survived in {:.0f}% of the frame, so that part is a guess.", 100 * core_share));

  float smear = 0, lowest = 1;
  for (const files::ClipLevel& level : photograph.levels.colours) {
    if (!level.has_plateau) continue;
    smear = std::max(smear, (level.top - level.count) / level.value);
    lowest = std::min(lowest, level.value / raw.span());
  }
  if (photograph.levels.shading.width() > 0) {
    doubts.emplace_back("The clip levels vary over the frame, and had to be estimated.");
  } else if (smear >= doubtful_smear) {
    doubts.push_back(fmt::format(
        "Saturated photosites spread over {:.0f}% of the range, so the clip levels are uncertain.", 100 * smear));
  }
  if (lowest < doubtful_level)
    doubts.push_back(fmt::format("A clip level lies at only {:.0f}% of the camera's white.", 100 * lowest));
  return doubts;
}

}  // namespace unclip::batch
