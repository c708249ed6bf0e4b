#include "files/develop/demosaic.h"

#include <algorithm>
#include <cmath>

#include "kernels/dialect.h"
#include "kernels/runtime/cpu/widest.h"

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
  with_widest_vectors([&] {
    load(left, top);
    for (Direction* direction : {&across_, &down_}) interpolate_along(*direction);
    choose_green();
    follow_green();
  });
}

void Demosaicer::load(int left, int top) {
  const int period = raw_.filter.width();
  std::array<int, side> columns{}, phases{};
  for (int x = 0; x < side; ++x) phases[x] = (columns[x] = inside(left + x - halo, mosaic_.width(), period)) % period;
  const bool is_inside = left >= halo && left - halo + side <= mosaic_.width();
  for (int y = 0; y < side; ++y) {
    const std::span row = mosaic_.row(inside(top + y - halo, mosaic_.height(), period));
    float* const roots = &roots_[y * side];
    if (is_inside) std::copy_n(&row[left - halo], side, roots);
    for (int x = 0; !is_inside && x < side; ++x) roots[x] = row[columns[x]];
  }
  for (int i = 0; i < period * side; ++i) {
    const int own = raw_.filter.tiled(phases[i % side], top + i / side - halo);
    first_[i] = raw_.camera.neutral[own] * raw_.white;
    for (int colour = 0; colour < 3; ++colour) is_colour_[colour][i] = own == colour ? 1 : 0;
  }
  for (Layer* layer : {&first_, &is_colour_[0], &is_colour_[1], &is_colour_[2]}) {
    for (int y = period; y < side; ++y) std::copy_n(&(*layer)[(y - period) * side], side, &(*layer)[y * side]);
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
void Demosaicer::follow_green() {
  const float *root = roots_.data(), *green = colours_[1].data(), *is_red = is_colour_[0].data(),
              *is_blue = is_colour_[2].data();
  float *red = colours_[0].data(), *blue = colours_[2].data();
  for_each_inside(halo, [=](int i) {
    float reds = 0, blues = 0, red_weights = 0, blue_weights = 0;
    UNROLLED for (int tap = 0; tap < 25; ++tap) {
      const int dx = tap % 5 - 2, dy = tap / 5 - 2, near = i + dy * side + dx, squared = dx * dx + dy * dy;
      if (squared == 0 || squared > 5) continue;
      const float nearness = 1.0F / static_cast<float>(squared * squared * squared);
      const float weight = nearness / (faintest_edge + std::abs(green[near] - green[i]));
      const float red_weight = is_red[near] * weight, blue_weight = is_blue[near] * weight;
      reds += red_weight * (root[near] - green[near]);
      blues += blue_weight * (root[near] - green[near]);
      red_weights += red_weight;
      blue_weights += blue_weight;
    }
    const float read = root[i], as_red = green[i] + reds / (red_weights + 1e-20F),
                as_blue = green[i] + blues / (blue_weights + 1e-20F);
    red[i] = is_red[i] > 0 ? read : as_red;
    blue[i] = is_blue[i] > 0 ? read : as_blue;
  });
}

}  // namespace unclip::files
