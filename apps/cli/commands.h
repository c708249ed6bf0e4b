#pragma once

#include "apps/cli/command_line.h"

namespace unclip::cli {

// Each command prints as it goes, and tells whether everything succeeded. One bad input does not stop the others; what
// stops them all, such as a missing device, is thrown.

bool rebuild(CommandLine line);
bool compare(const batch::Options& options);
bool evaluate(const CommandLine& line);
bool bench(const CommandLine& line);
bool selftest();
bool print_devices();

}  // namespace unclip::cli
