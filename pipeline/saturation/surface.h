#pragma once

#include <array>
#include <optional>
#include <utility>
#include <vector>

namespace unclip::pipeline {

/// Its place is measured from the centre of the frame, with the corners at a distance of 1.
struct SurfacePoint {
  float x, y;
  float light;  ///< in counts above black
};

/// That place for a position in photosites.
std::pair<float, float> centred(float x, float y, int width, int height);

/// A smooth height over the frame, whose logarithm is a polynomial of the fourth degree.
class Surface {
 public:
  enum class Freedom { height_alone, round, any_shape };

  /// The surface on top of `points`, which loses those that lie off it. Where they leave a choice, it stays as like
  /// `model` as it can, or without one as like a plain bowl.
  static Surface fit(std::vector<SurfacePoint>& points, const std::optional<Surface>& model, Freedom freedom);

  float at(float x, float y) const;
  /// Its lowest height among its points. Any lower is a guess, which might count measurements as saturated.
  float floor() const { return floor_; }

 private:
  static constexpr int terms = 15;
  static std::array<double, terms> terms_at(double x, double y);

  std::array<double, terms> coefficients_{};
  float floor_ = 0;
};

}  // namespace unclip::pipeline
