#pragma once

#include <filesystem>

#include "files/raw/raw.h"
#include "files/sidecars/labels.h"

namespace unclip::files {

/// Adds the labels of the sidecars beside `input` to the XMP among `raw`'s tags. Where they differ, the newest sidecar
/// holds. One that cannot be read adds to `warnings`.
void carry_labels(const std::filesystem::path& input, Raw& raw, std::vector<std::string>& warnings);

/// Those in the XMP among its tags.
Labels labels_of(const Raw& raw);

}  // namespace unclip::files
