#include "files/finish/finish.h"

#include <algorithm>

#include "kernels/finish/program.h"

namespace unclip::files {
namespace {

constexpr int strip_pixels = 1 << 20;  // so that a device never holds the whole picture

int divided_up(int value, int divisor) { return (value + divisor - 1) / divisor; }

Buffer<float> lend(Device& device, const Light& light, int top, int rows) {
  return Buffer<float>::borrow(device, {light(0, top).data(), std::size_t{3} * light.width() * rows});
}

Light lattice_of(const Light& light, const finishing::Cells& cells) {
  const int step = cells.side / finishing::cell_points;
  auto lattice = Light::uninitialised(cells.columns * finishing::cell_points, cells.rows * finishing::cell_points);
  for (int y = 0; y < lattice.height(); ++y) {
    const std::span row = light.row(std::min(y * step + step / 2, light.height() - 1));
    for (int x = 0; x < lattice.width(); ++x) lattice(x, y) = row[std::min(x * step + step / 2, light.width() - 1)];
  }
  return lattice;
}

Buffer<finishing::Pair> fit_surround(Device& device, const Light& light, const finishing::Cells& cells,
                                     const Tone& tone, const finishing::Screen& screen) {
  const Light points = lattice_of(light, cells);
  const Buffer<float> lattice = lend(device, points, 0, points.height());
  const int count = cells.columns * cells.rows;
  Buffer<finishing::Pair> moments(device, count), lines(device, count), averages(device, count);
  launch(
      device, items(count),
      finishing::MeasureCells{.cells = cells, .tone = tone, .screen = screen, .lattice = lattice, .moments = moments});
  launch(device, items(count), finishing::FitLines{.cells = cells, .moments = moments, .lines = lines});
  launch(device, items(count), finishing::AverageLines{.cells = cells, .lines = lines, .averages = averages});
  return averages;
}

/// `Rows` is one of the kernels of rows.cl.
template <class Rows>
Picture draw(Device& device, const Light& light, const finishing::Cells& cells, const Tone& tone,
             const finishing::Screen& screen, const Buffer<finishing::Pair>& lines) {
  auto picture = Picture::uninitialised(light.width(), light.height());
  const int strip_rows = std::min(divided_up(strip_pixels, light.width()), light.height());
  Buffer<uchar> codes(device, std::size_t{3} * light.width() * strip_rows);
  for (int top = 0; top < light.height(); top += strip_rows) {
    const int rows = std::min(strip_rows, light.height() - top);
    const Buffer<float> strip = lend(device, light, top, rows);
    launch(device, {rows},
           Rows{.width = light.width(),
                .top = top,
                .cells = cells,
                .tone = tone,
                .screen = screen,
                .lines = lines,
                .light = strip,
                .codes = codes});
    codes.download({picture(0, top).data(), strip.size()});
  }
  return picture;
}

}  // namespace

Finished finish(Device& device, const Light& light, const Tone& tone, const ColourSpace& space, Range range,
                int whole_side) {
  const int step = divided_up(std::max({light.width(), light.height(), whole_side}), finishing::most_points_across);
  const int side = step * finishing::cell_points;
  const finishing::Cells cells = {divided_up(light.width(), side), divided_up(light.height(), side), side};
  const auto [red, green, blue] = rgb_to_xyz(space.chromaticities)[1];
  const finishing::Screen screen = {{red, green, blue}, space.gamma};
  const Buffer<finishing::Pair> lines = fit_surround(device, light, cells, tone, screen);
  return {draw<finishing::FinishRows>(device, light, cells, tone, screen, lines),
          range == Range::high ? draw<finishing::MapGains>(device, light, cells, tone, screen, lines) : Picture()};
}

Picture finish(const Light& light, const Tone& tone, int threads, int whole_side) {
  Device cpu({.name = "cpu", .threads = threads});
  return finish(cpu, light, tone, colour_spaces.front(), Range::standard, whole_side).picture;
}

}  // namespace unclip::files
