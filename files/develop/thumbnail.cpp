#include "files/develop/thumbnail.h"

#include <algorithm>

#include "files/develop/camera_colour.h"
#include "kernels/runtime/cpu/parallel.h"

namespace unclip::files {
namespace {

/// The mean of each colour over the blocks of one row. Columns are summed first, since that vectorises.
void average_blocks(const Raw& raw, const Mosaic& mosaic, int block, int top, std::span<Rgb> means) {
  const int left = raw.crop.x * raw.channels, run = block * raw.channels, width = run * static_cast<int>(means.size());
  const int phases = std::min(raw.filter.height(), block);
  Plane<float> sums(width, phases);
  for (int y = 0; y < block; ++y) {
    float* const sum = &sums(0, y % phases);
    std::transform(sum, sum + width, &mosaic(left, top + y), sum, std::plus());
  }
  std::vector<Rgb> counts(means.size());
  std::ranges::fill(means, Rgb{});
  for (int phase = 0; phase < phases; ++phase) {
    const std::span colours = raw.filter.row((top + phase) % raw.filter.height());
    const int rows = (block - phase + phases - 1) / phases;
    for (std::size_t pixel = 0, x = 0, place = left % colours.size(); pixel < means.size(); ++pixel) {
      for (int i = 0; i < run; ++i, place = place + 1 < colours.size() ? place + 1 : 0) {
        means[pixel][colours[place]] += sums.row(phase)[x++];
        counts[pixel][colours[place]] += static_cast<float>(rows);
      }
    }
  }
  for (std::size_t i = 0; i < 3 * means.size(); ++i) means[i / 3][i % 3] /= counts[i / 3][i % 3];
}

}  // namespace

int thumbnail_block(const Raw& raw, int longest_side) {
  const int unit = std::min(raw.filter.height(), 3);  // the least square that holds every colour
  const int wanted = (std::max(raw.crop.width, raw.crop.height) - 1) / (longest_side * unit) + 1;
  return std::min({wanted * unit, raw.crop.width, raw.crop.height});
}

Light thumbnail(const Raw& raw, const Mosaic& mosaic, int longest_side, int threads) {
  const int block = thumbnail_block(raw, longest_side);
  const Mosaic shaded = raw.opcodes.gains.empty() ? Mosaic() : with_gains(raw, mosaic);
  const Matrix to_srgb = camera_to_space(raw, colour_spaces.front());
  auto light = Light::uninitialised(raw.crop.width / block, raw.crop.height / block);
  parallel_for(threads, light.height(), 8, [&](int first, int last, int) {
    for (int y = first; y < last; ++y) {
      average_blocks(raw, shaded.width() > 0 ? shaded : mosaic, block, raw.crop.y + y * block, light.row(y));
      for (Rgb& colour : light.row(y)) colour = transform(to_srgb, colour);
    }
  });
  return light;
}

}  // namespace unclip::files
