#include "examples/editor/picture.h"

#include <algorithm>
#include <cmath>
#include <fstream>
#include <numeric>

namespace editor {

void write_picture(const std::filesystem::path& path, const Picture& picture, const std::array<Rgb, 3>& to_screen,
                   float white) {
  const std::size_t pixels = std::size_t{1} * picture.width * picture.height, channels = picture.values.size() / pixels;
  std::string bytes;
  for (const float* pixel = picture.values.data(); bytes.size() < 3 * pixels; pixel += channels) {
    for (const Rgb& row : to_screen) {
      const float light = channels == 1 ? *pixel : std::inner_product(row.begin(), row.end(), pixel, 0.0F);
      bytes += static_cast<char>(std::lround(255 * std::pow(std::clamp(light / white, 0.0F, 1.0F), 1 / 2.2F)));
    }
  }
  std::ofstream file(path, std::ios::binary);
  file.exceptions(std::ios::failbit | std::ios::badbit);
  file << "P6\n" << picture.width << ' ' << picture.height << "\n255\n" << bytes << std::flush;
}

double difference(const Picture& found, const Picture& wanted) {
  double apart = 0, light = 0;
  for (std::size_t i = 0; i < wanted.values.size(); ++i) {
    apart += std::abs(found.values.at(i) - wanted.values[i]);
    light += std::abs(wanted.values[i]);
  }
  return apart / light;
}

}  // namespace editor
