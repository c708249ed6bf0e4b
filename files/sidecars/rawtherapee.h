#pragma once

#include <string>

#include "files/sidecars/opening.h"

namespace unclip::files {

/// A sidecar takes the place of the user's default profile, so this one holds a copy of that profile with our changes.
std::string rawtherapee_sidecar(const Opening& opening);

}  // namespace unclip::files
