#pragma once

#include <array>
#include <filesystem>
#include <optional>

#include "files/dng/scale.h"

namespace unclip::files {

enum class Editor { darktable, rawtherapee };
inline constexpr std::array all_editors = {Editor::darktable, Editor::rawtherapee};

/// Where that editor looks for the settings of a DNG.
std::filesystem::path sidecar_path(const std::filesystem::path& dng, Editor editor);

/// A link that leads nowhere counts.
bool has_sidecar(const std::filesystem::path& dng, Editor editor);

enum class SidecarState {
  absent,
  untouched,  ///< just as this program wrote it, and so free to be replaced
  edited      ///< or written by another
};

SidecarState sidecar_state(const std::filesystem::path& dng, Editor editor);

/// Writes the photograph's labels, and the settings that give back the exposure which `scale` took, turn the editor's
/// own reconstruction off, and bring `peak` under white. That is over the input's white, and 0 when nothing is rebuilt.
/// The file ends in a checksum, by which `sidecar_state` knows it. Throws std::runtime_error.
void write_sidecar(const std::filesystem::path& dng, Editor editor, const Raw& raw, const Scale& scale, float peak);

}  // namespace unclip::files
