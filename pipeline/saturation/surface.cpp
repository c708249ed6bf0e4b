#include "pipeline/saturation/surface.h"

#include <Eigen/Cholesky>
#include <algorithm>
#include <cmath>
#include <numeric>

#include "pipeline/saturation/tuning.h"

namespace unclip::pipeline {
namespace {

constexpr int round_terms = 3;  // the first of `terms_at`
constexpr int most_rounds = 12;
constexpr double stiffness = 0.02;  // points' worth of pull on each coefficient that has no reason to move

}  // namespace

std::pair<float, float> centred(float x, float y, int width, int height) {
  const float middle_x = static_cast<float>(width - 1) / 2, middle_y = static_cast<float>(height - 1) / 2;
  const float reach = std::hypot(middle_x, middle_y);
  return {(x - middle_x) / reach, (y - middle_y) / reach};
}

std::array<double, Surface::terms> Surface::terms_at(double x, double y) {
  const double r2 = x * x + y * y, oval = x * x - y * y, skew = 2 * x * y;
  return {1,      r2,       r2 * r2,  x,         y,         oval,        skew,       x * r2,
          y * r2, x * oval, y * oval, oval * r2, skew * r2, oval * oval, oval * skew};
}

float Surface::at(float x, float y) const {
  const std::array<double, terms> values = terms_at(x, y);
  return static_cast<float>(std::exp(std::inner_product(values.begin(), values.end(), coefficients_.begin(), 0.0)));
}

Surface Surface::fit(std::vector<SurfacePoint>& points, const std::optional<Surface>& model, Freedom freedom) {
  using Vector = Eigen::Matrix<double, terms, 1>;
  const Surface start = model.value_or(Surface());
  Vector pull = Vector::Constant(stiffness);
  pull.head(model ? 1 : 2).setConstant(1e-9);
  if (freedom != Freedom::any_shape) pull.tail(terms - (freedom == Freedom::round ? round_terms : 1)).setConstant(1e9);

  Surface surface = start;
  for (int round = 0; round < most_rounds && !points.empty(); ++round) {
    Eigen::Matrix<double, terms, terms> normal = pull.asDiagonal();
    Vector load = Vector::Zero();
    for (const SurfacePoint& point : points) {
      const Vector row(terms_at(point.x, point.y).data());
      normal += row.lazyProduct(row.transpose());
      load += row * std::log(point.light / start.at(point.x, point.y));
    }
    Vector::Map(surface.coefficients_.data()) = Vector(start.coefficients_.data()) + normal.llt().solve(load);

    // The worst go first, since they have pulled the surface off the others.
    const auto shortfall = [&](const SurfacePoint& point) { return 1 - point.light / surface.at(point.x, point.y); };
    const float worst = shortfall(std::ranges::max(points, {}, shortfall));
    if (worst < tuning::surface_tolerance) break;
    std::erase_if(points, [&](const SurfacePoint& point) {
      return shortfall(point) > std::max(worst / 3, tuning::surface_tolerance);
    });
  }
  const auto height = [&](const SurfacePoint& point) { return surface.at(point.x, point.y); };
  if (!points.empty()) surface.floor_ = (1 - tuning::surface_tolerance) * height(std::ranges::min(points, {}, height));
  return surface;
}

}  // namespace unclip::pipeline
