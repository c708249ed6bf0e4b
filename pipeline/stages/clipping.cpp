#include "pipeline/stages/clipping.h"

#include <stdexcept>
#include <string>

#include "kernels/pipeline/program.h"

namespace unclip::pipeline {
namespace {

int divide_up(int size, int part) { return (size + part - 1) / part; }

std::array<double, 3> count_photosites(const DeviceMosaic& mosaic) {
  const double pixels = static_cast<double>(mosaic.frame.width) * mosaic.frame.height;
  if (mosaic.original.channels > 1) return {pixels, pixels, pixels};
  std::array<double, 3> counts = {};
  for (int y = 0; y < filter_period; ++y) {
    for (int x = 0; x < filter_period; ++x) {
      const double rows = divide_up(mosaic.frame.height - y, filter_period);
      counts[mosaic.pattern[y][x]] += rows * divide_up(mosaic.frame.width - x, filter_period);
    }
  }
  return counts;
}

}  // namespace

ClipMap find_clipped(Device& device, const DeviceMosaic& mosaic) {
  const NodeMask blank(divide_up(mosaic.frame.width, dome_pitch), divide_up(mosaic.frame.height, dome_pitch));
  Buffer<uint> touched(device, blank.words().size()), cores(device, blank.words().size());
  auto totals = Buffer<int>::zeros(device, 3 * blank.rows()), negated_nan_row = Buffer<int>::zeros(device, 1);
  launch(device, {divide_up(mosaic.frame.width, scan_width) * blank.rows()},
         kernels::stages::MarkClipped{.frame = mosaic.frame,
                                      .channels = mosaic.original.channels,
                                      .mosaic = mosaic.original.values,
                                      .filter = mosaic.filter,
                                      .words_per_row = blank.words_per_row(),
                                      .touched = touched,
                                      .cores = cores,
                                      .totals = totals,
                                      .negated_nan_row = negated_nan_row});
  if (const int negated = negated_nan_row.download().front(); negated < 0)
    throw std::invalid_argument("the frame holds NaN, near row " + std::to_string((-1 - negated) * dome_pitch));

  ClipMap map = {blank, blank, {}};
  const std::vector<int> counts = totals.download();
  for (std::size_t i = 0; i < counts.size(); ++i) map.shares[i % 3] += counts[i];
  if (map.empty()) return map;

  const std::array<double, 3> photosites = count_photosites(mosaic);
  for (int colour = 0; colour < 3; ++colour) map.shares[colour] /= std::max(photosites[colour], 1.0);
  touched.download(map.touched.words());
  cores.download(map.cores.words());
  return map;
}

}  // namespace unclip::pipeline
