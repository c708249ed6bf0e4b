#pragma once

#include <string>

#include "files/sidecars/opening.h"

namespace unclip::files {

/// An XMP file whose history adds to the user's defaults.
std::string darktable_sidecar(const Opening& opening);

}  // namespace unclip::files
