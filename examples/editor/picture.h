#pragma once

#include <filesystem>
#include <vector>

#include "examples/editor/photograph.h"

namespace editor {

/// Linear values in the host's memory: the camera's red, green and blue for each pixel, or a single grey.
struct Picture {
  int width, height;
  std::vector<float> values;
  double module_seconds = 0;  ///< that the highlights module took for it
};

/// Writes a PPM in which `white` is white. Throws std::ios_base::failure.
void write_picture(const std::filesystem::path& path, const Picture& picture, const std::array<Rgb, 3>& to_screen,
                   float white);

/// The sum of the differences from `wanted`, over the sum of its values.
double difference(const Picture& found, const Picture& wanted);

}  // namespace editor
