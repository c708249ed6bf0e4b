#pragma once

#include "batch/options/options.h"

namespace unclip::cli {

enum class Command { rebuild, compare, evaluate, bench, selftest, devices, none };

struct CommandLine {
  Command command = Command::rebuild;  ///< `none` after --help, --version or `completion`
  batch::Options
      options;  ///< For `compare`, its output is the folder of the pictures. For `bench`, no device means all.
  bool times_batch = false;  ///< for `bench`
  bool json = false, quiet = false;
};

/// Prints the help, the version or a completion script when asked to. Throws UsageError.
CommandLine parse_command_line(int argc, const char* const* argv);

}  // namespace unclip::cli
