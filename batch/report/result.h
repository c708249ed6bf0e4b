#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "batch/report/page.h"
#include "files/dng/scale.h"

namespace unclip::batch {

/// What was found and done for an input that went through.
struct Result {
  std::string device = "cpu";
  files::Rgb clip_levels{};         ///< in the file's own numbers
  std::array<double, 3> clipped{};  ///< the share of each colour's photosites
  double rolloff_gain = 1;
  std::string solver;
  files::Scale scale;
  bool is_compressed = false;  ///< whether the rebuilt values needed more headroom than the file has
  std::vector<std::string> warnings;
  std::optional<Pictures> pictures;  ///< for the page, if there is one
  std::vector<std::string> doubts;   ///< the same
  struct {
    double read = 0, reconstruct = 0, write = 0;
  } seconds;
};

}  // namespace unclip::batch
