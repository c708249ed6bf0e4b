#pragma once

#include <algorithm>
#include <filesystem>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "batch/photograph/settings.h"
#include "files/develop/colour_space.h"
#include "files/finish/tone.h"
#include "files/sidecars/sidecar.h"

namespace unclip::batch {

/// What to write.
struct Format {
  std::string suffix = ".dng";
  files::ScaleWishes scale{};                            ///< of a DNG
  std::optional<std::vector<files::Editor>> sidecars{};  ///< those that were asked for; all by default
  const files::ColourSpace* colour_space = files::colour_spaces.data();
  files::Look look{};
  bool hdr = false, mask = false;

  bool is_dng() const { return suffix == ".dng"; }
  bool is_finished() const { return suffix == ".jpg" || suffix == ".png"; }
  bool wants_sidecar(files::Editor editor) const {
    return is_dng() && (!sidecars || std::ranges::count(*sidecars, editor) > 0);
  }
};

/// All that a batch is told. table.h sets it from text.
struct Options {
  std::vector<std::filesystem::path> inputs;
  std::filesystem::path output;
  bool output_is_file = false;
  std::filesystem::path report;  ///< empty for none
  std::string device = "auto";
  int threads = 1;
  std::size_t memory = 0;         ///< bytes; 0 for no limit
  std::size_t memory_in_use = 0;  ///< the part of that which the program has taken before the batch
  bool hides_double = false;
  Settings settings;
  Format format;
  bool is_sequence = false, overwrites = false, is_dry_run = false, wants_only_clipped = false;
  std::size_t part = 1, parts = 1;  ///< this run takes the inputs whose number, from 1, is `part` modulo `parts`
};

/// The options ask for something that cannot be done, whatever the files hold.
struct UsageError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

}  // namespace unclip::batch
