// The options by name. The command line, config files and Python all set them through this table, so an option that is
// added here is there for all three.
#pragma once

#include <functional>
#include <map>
#include <span>
#include <string>

#include "batch/options/options.h"

namespace unclip::batch {

struct OptionEntry {
  std::string group;  ///< its heading in the help
  std::string name;   ///< without the dashes before it
  std::string value;  ///< what it takes, as the help shows it; empty for a switch
  std::string help;
  std::function<void(Options&, const std::string&)> set;  ///< throws UsageError, which does not name the option
};

std::span<const OptionEntry> option_table();

/// Values by the names of their options. A switch that is on has any value.
using OptionTexts = std::map<std::string, std::string>;

/// The defaults with these options set. Throws UsageError.
Options read_options(const OptionTexts& texts);

/// The same for a batch that writes to `output`, which is a file when it has a format's suffix and otherwise a folder.
/// Refuses the options that do not suit the format.
Options read_options(const OptionTexts& texts, const std::filesystem::path& output);

/// The flags that make the same picture again.
std::string flags_of(const Settings& settings, const Format& format);

}  // namespace unclip::batch
