#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "files/raw/simulated_sensor.h"

namespace unclip {

struct Sample {
  std::string name;
  files::Scene scene;
  files::SimulatedSensor sensor;

  std::filesystem::path dng_in(const std::filesystem::path& folder) const { return folder / (name + ".dng"); }
  std::filesystem::path truth_in(const std::filesystem::path& folder) const {
    return folder / "truth" / (name + ".tif");
  }
};

std::vector<Sample> all_samples();

/// Writes the sample's DNG and its truth. README.md describes both.
void write_sample(const Sample& sample, const std::filesystem::path& folder);

}  // namespace unclip
