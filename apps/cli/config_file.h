#pragma once

#include <CLI/CLI.hpp>

namespace unclip::cli {

/// Adds --config to a command that has all its other options. A wrong key or value in the file throws CLI::ConfigError,
/// which names the key and what would be accepted.
void add_config_file(CLI::App& command);

}  // namespace unclip::cli
