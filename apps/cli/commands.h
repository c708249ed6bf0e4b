#pragma once

#include "apps/cli/options.h"

namespace unclip {

// Each command prints as it goes, and tells whether everything succeeded. One bad input does not stop the others; what
// stops them all, such as a missing device, is thrown.

bool rebuild(Options options);
bool compare(const Options& options);
bool bench(const Options& options);
bool selftest();
bool print_devices();

}  // namespace unclip
