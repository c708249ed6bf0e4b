// For a camera's own format, each editor has a table of white levels, which may differ from LibRaw's. For a DNG it
// takes the file's. So that both open equally bright, a sidecar makes up for the difference.
#pragma once

#include "files/raw/raw.h"

namespace unclip::files {

/// The stops by which the installed editor shows the input brighter than its declared white would; 0 when that is
/// unknown.
float darktables_level_stops(const Raw& raw);
float rawtherapees_level_stops(const Raw& raw);

}  // namespace unclip::files
