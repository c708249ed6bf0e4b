#include "files/develop/demosaic.h"

#include <cmath>

namespace unclip::files {
namespace {

// The weights of a photosite two steps away, beside one that adjoins.
constexpr float cubic_green = -0.25F, lopsided_green = 0.2F;  // with green on both sides, and on one
constexpr float far_colour = 0.8F;
constexpr float faintest_edge = 0.01F;  // in roots of the white

/// Beyond an edge, the nearest photosite with the same place in the filter array.
int inside(int position, int size, int period) {
  if (position < 0) return (position % period + period) % period;
  return position < size ? position : position - ((position - size) / period + 1) * period;
}

}  // namespace

// The rows' ends see one another, which spoils only the halo.
void Demosaicer::for_each_inside(int margin, auto visit) {
#pragma omp simd
  for (int i = margin * (side + 1); i < area - margin * (side + 1); ++i) visit(i);
}

void Demosaicer::take_tile(int left, int top) {
  load(left, top);
  interpolate_along(across_);
  interpolate_along(down_);
  choose_green();
  follow_green(is_colour_[0], colours_[0]);
  follow_green(is_colour_[2], colours_[2]);
}

Rgb Demosaicer::at(int x, int y) const {
  Rgb values;
  for (int colour = 0; colour < 3; ++colour) {
    const float root = colours_[colour][(y + halo) * side + x + halo];
    values[colour] = root * std::abs(root) * raw_.camera.neutral[colour] * raw_.white;
  }
  return values;
}

void Demosaicer::load(int left, int top) {
  const int period = raw_.filter.width();
  std::array<int, side> columns{}, phases{};
  for (int x = 0; x < side; ++x) phases[x] = (columns[x] = inside(left + x - halo, mosaic_.width(), period)) % period;
  for (int y = 0, i = 0; y < side; ++y) {
    const int row = inside(top + y - halo, mosaic_.height(), period);
    const std::span colours = raw_.filter.row(row % period);
    for (int x = 0; x < side; ++x, ++i) {
      const int own = colours[phases[x]];
      roots_[i] = mosaic_(columns[x], row);
      first_[i] = raw_.camera.neutral[own] * raw_.white;
      for (int colour = 0; colour < 3; ++colour) is_colour_[colour][i] = own == colour ? 1 : 0;
    }
  }
  for_each_inside(0, [&](int i) { roots_[i] = std::copysign(std::sqrt(std::abs(roots_[i]) / first_[i]), roots_[i]); });
}

// A photosite's own colour, two steps to either side, tells how green curves between its neighbours (Hamilton and
// Adams).
void Demosaicer::interpolate_along(Direction& direction) {
  const int step = direction.step;
  const auto& [is_red, is_green, is_blue] = is_colour_;
  const float *root = roots_.data(), *green = is_green.data(), *red = is_red.data(), *blue = is_blue.data();
  for_each_inside(2, [&](int i) {
    const float far = green[i - step] * green[i + step] > 0 ? cubic_green : lopsided_green;
    const auto around = [&](auto value) {
      return value(i - step) + value(i + step) + far * (value(i - 2 * step) + value(i + 2 * step));
    };
    const float mean =
        around([&](int at) { return green[at] * root[at]; }) / (around([&](int at) { return green[at]; }) + 1e-9F);
    const float has_kin =
        red[i] * red[i - 2 * step] * red[i + 2 * step] + blue[i] * blue[i - 2 * step] * blue[i + 2 * step];
    const float difference = root[i] - mean - has_kin * (2 * root[i] - root[i - 2 * step] - root[i + 2 * step]) / 4;
    direction.red[i] = red[i] * difference;
    direction.blue[i] = blue[i] * difference;
  });
  spread(is_red, direction.red);
  spread(is_blue, direction.blue);
  for_each_inside(5, [&](int i) {
    first_[i] = std::abs(direction.red[i + step] - direction.red[i - step]) +
                std::abs(direction.blue[i + step] - direction.blue[i - step]);
  });
  for (const int way : {1, side}) {
    const Layer& from = way == 1 ? first_ : second_;
    Layer& to = way == 1 ? second_ : direction.roughness;
    for_each_inside(
        5, [&](int i) { to[i] = from[i - 2 * way] + from[i - way] + from[i] + from[i + way] + from[i + 2 * way]; });
  }
}

// Gives every photosite the mean of `difference` over the nearest ones where `own` is 1.
void Demosaicer::spread(const Layer& own, Layer& difference) {
  const auto blur = [](const Layer& layer, int i, int step) {
    return 2 * layer[i] + layer[i - step] + layer[i + step] + far_colour * (layer[i - 2 * step] + layer[i + 2 * step]);
  };
  for_each_inside(2, [&](int i) {
    first_[i] = blur(difference, i, 1);
    second_[i] = blur(own, i, 1);
  });
  for_each_inside(4, [&](int i) { difference[i] = blur(first_, i, side) / (blur(second_, i, side) + 1e-9F); });
}

// Each of the four ways from a photosite offers its mean colour difference (after Pekkucuksen and Altunbasak).
void Demosaicer::choose_green() {
  for_each_inside(9, [&](int i) {
    float red = 0, blue = 0, weights = 0;
    const auto offer = [&](const Direction& direction, int way) {
      const float rough = direction.roughness[i + 2 * way] + 1e-4F, weight = 1 / (rough * rough);
      const auto mean = [&](const Layer& layer) {
        return 0.55F * layer[i] + 0.3F * layer[i + way] + 0.15F * layer[i + 2 * way];
      };
      red += weight * mean(direction.red);
      blue += weight * mean(direction.blue);
      weights += weight;
    };
    offer(across_, -1);
    offer(across_, 1);
    offer(down_, -side);
    offer(down_, side);
    colours_[1][i] = roots_[i] - (is_colour_[0][i] * red + is_colour_[2][i] * blue) / weights;
  });
}

// A neighbour's difference from green counts for less, the farther it is and the more its green differs.
void Demosaicer::follow_green(const Layer& own, Layer& colour) {
  const Layer& green = colours_[1];
  first_.assign(area, 0);
  second_.assign(area, 0);
  for (int tap = 0; tap < 25; ++tap) {
    const int dx = tap % 5 - 2, dy = tap / 5 - 2, way = dy * side + dx, squared = dx * dx + dy * dy;
    if (squared == 0 || squared > 5) continue;
    const float nearness = 1.0F / static_cast<float>(squared * squared * squared);
    for_each_inside(halo, [&](int i) {
      const float weight = own[i + way] * nearness / (faintest_edge + std::abs(green[i + way] - green[i]));
      first_[i] += weight * (roots_[i + way] - green[i + way]);
      second_[i] += weight;
    });
  }
  for_each_inside(halo, [&](int i) {
    const float followed = green[i] + first_[i] / (second_[i] + 1e-20F), read = roots_[i];
    colour[i] = own[i] > 0 ? read : followed;
  });
}

}  // namespace unclip::files
