#pragma once

#include <filesystem>

#include "files/dng/scale.h"

namespace unclip {

enum class Editor { darktable, rawtherapee };

/// Where that editor looks for the settings of a DNG.
std::filesystem::path sidecar_path(const std::filesystem::path& dng, Editor editor);

/// Writes the settings that give back the exposure which `scale` took, and turn the editor's own reconstruction off.
/// Returns false, and leaves it alone, when there is a sidecar already. Throws std::runtime_error.
bool write_sidecar(const std::filesystem::path& dng, Editor editor, const Raw& raw, const Scale& scale);

}  // namespace unclip
