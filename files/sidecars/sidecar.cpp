#include "files/sidecars/sidecar.h"

#include <cmath>

#include "files/digest.h"
#include "files/pending_file.h"
#include "files/sidecars/carry_labels.h"
#include "files/sidecars/darktable.h"
#include "files/sidecars/editor_levels.h"
#include "files/sidecars/rawtherapee.h"
#include "files/sidecars/small_file.h"

namespace unclip::files {
namespace {

/// darktable never heeds BaselineExposure. RawTherapee does, the camera's own included, but only in a file of floats.
Opening opening_in(Editor editor, const Raw& raw, const Scale& scale, float peak) {
  const float baseline = raw.camera.baseline_exposure;
  const bool is_darktable = editor == Editor::darktable;
  const float on_original =
      is_darktable ? darktables_level_stops(raw) : rawtherapees_level_stops(raw) + (raw.has_floats() ? baseline : 0);
  const float on_output = !is_darktable && scale.depth == Depth::float_32 ? baseline : -scale.headroom;
  return {.stops = on_original - on_output,
          .peak = peak * std::exp2(on_original),
          .exposure_bias = static_cast<float>(number_in(raw.metadata.exif, tag::exposure_bias, 0)),
          .has_floats = scale.depth == Depth::float_32,
          .had_preview = !raw.preview_tones.empty(),
          .labels = labels_of(raw)};
}

/// A last line, which the editor takes for a remark.
std::string seal_for(Editor editor, std::string_view settings) {
  const std::string words = "unclip " + digest_of(settings);
  return editor == Editor::darktable ? "<!-- " + words + " -->\n" : "# " + words + "\n";
}

/// Version 0.1.0 wrote no seal. Its sidecars differ only in the number after a mark, so they are known by the rest.
bool is_from_first_version(Editor editor, std::string text) {
  const bool is_darktable = editor == Editor::darktable;
  const std::string mark = is_darktable ? "params=\"0000000000000000" : "Compensation=";
  const std::size_t found = text.rfind(mark);
  if (found == std::string::npos) return false;
  const std::size_t number = found + mark.size();
  text.erase(number, is_darktable ? 8 : text.find('\n', number) - number);
  return digest_of(text) == (is_darktable ? "1f4483e7e9591843a4cff07746a09f50" : "af019b5f1890d64d64af90c5688dc96a");
}

}  // namespace

std::filesystem::path sidecar_path(const std::filesystem::path& dng, Editor editor) {
  return std::filesystem::path(dng) += editor == Editor::darktable ? ".xmp" : ".pp3";
}

bool has_sidecar(const std::filesystem::path& dng, Editor editor) {
  std::error_code ignored;
  return exists(symlink_status(sidecar_path(dng, editor), ignored));
}

SidecarState sidecar_state(const std::filesystem::path& dng, Editor editor) {
  if (!has_sidecar(dng, editor)) return SidecarState::absent;
  const std::string text = read_small_file(sidecar_path(dng, editor)).value_or("");
  const std::string settings = text.substr(0, text.size() - std::min(text.size(), seal_for(editor, "").size()));
  const bool is_ours = text == settings + seal_for(editor, settings) || is_from_first_version(editor, text);
  return is_ours ? SidecarState::untouched : SidecarState::edited;
}

void write_sidecar(const std::filesystem::path& dng, Editor editor, const Raw& raw, const Scale& scale, float peak) {
  const Opening opening = opening_in(editor, raw, scale, peak);
  const std::string settings = editor == Editor::darktable ? darktable_sidecar(opening) : rawtherapee_sidecar(opening);
  write_whole(sidecar_path(dng, editor),
              [&](std::ostream& stream) { stream << settings << seal_for(editor, settings); });
}

}  // namespace unclip::files
