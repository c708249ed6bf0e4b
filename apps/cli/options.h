#pragma once

#include <filesystem>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "batch/photograph/settings.h"
#include "files/develop/colour_space.h"
#include "files/sidecars/sidecar.h"

namespace unclip {

enum class Command { rebuild, compare, bench, selftest, devices, none };

/// What to write.
struct Format {
  std::string suffix = ".dng";
  std::optional<Depth> depth{};     ///< of a DNG; that of the input unless given
  std::optional<float> headroom{};  ///< of a DNG, in stops; what each frame needs unless given
  std::optional<Editor> sidecar{};
  const ColourSpace* colour_space = colour_spaces.data();
  float exposure = 0;  ///< in stops
  bool mask = false;

  bool is_dng() const { return suffix == ".dng"; }
};

struct Options {
  Command command = Command::rebuild;  ///< `none` after --help or --version
  std::vector<std::filesystem::path> inputs;
  std::filesystem::path output;  ///< for `compare`, the folder of the difference pictures, or empty
  bool output_is_file = false;
  std::filesystem::path report;  ///< empty for none
  std::string device;            ///< for `bench`, empty for all
  int threads = 1;
  std::size_t memory = 0;  ///< bytes; 0 for no limit
  bool hides_double = false;
  Settings settings;
  Format format;
  bool is_sequence = false, overwrites = false, is_dry_run = false;
  std::size_t part = 1, parts = 1;  ///< this run takes the inputs whose number, from 1, is `part` modulo `parts`
  bool times_batch = false;         ///< for `bench`
  bool json = false, quiet = false;
};

/// The command line asks for something that cannot be done, whatever the files hold.
struct UsageError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// Prints the help or the version when asked to. Throws UsageError.
Options parse_options(int argc, const char* const* argv);

inline constexpr std::string_view software_prefix = "unclip ";

/// For each output's Software tag: the program, its version, and the flags that make the same picture.
std::string software_and_settings(const Options& options);

}  // namespace unclip
