#pragma once

#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "files/pictures/picture.h"
#include "files/raw/simulated_sensor.h"
#include "tests/files/scratch.h"

namespace unclip {

struct Outcome {
  int exit_status = 0;  ///< -1 when a signal ended the program
  std::string out, err;
};

/// Runs the built program in a scratch folder, as a user would.
class ProgramTest : public testing::Test {
 protected:
  using Words = std::vector<std::string>;

  /// `environment` holds NAME=VALUE settings.
  Outcome unclip(const Words& arguments, const Words& environment = {}, const std::string& program = UNCLIP) const;

  /// A shell command in the scratch folder, in which `unclip` is the program.
  Outcome shell(const std::string& command) const;

  /// Writes a small DNG into the scratch folder.
  files::Exposure photograph(const std::string& name, const files::Scene& scene = files::sun_in_orange_sky,
                             const files::SimulatedSensor& sensor = {}) const;

  /// The red, green and blue of any picture, through OpenImageIO. Empty when it cannot be read.
  files::Light read_back(const std::string& name) const;
  void write_floats(const std::string& name, const files::Light& light) const;

  const Scratch scratch_;
};

/// Without the sidecars that every DNG has.
Names outputs_in(const std::filesystem::path& folder);

std::vector<std::string> lines_of(const std::string& text);

#define EXPECT_CONTAINS(text, part) EXPECT_PRED_FORMAT2(testing::IsSubstring, part, text)

}  // namespace unclip
