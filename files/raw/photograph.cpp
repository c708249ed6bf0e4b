#include "files/raw/photograph.h"

#include <fmt/core.h>

#include "files/names.h"
#include "files/raw/levels/pinholes.h"
#include "files/raw/read_linear.h"
#include "files/raw/read_raw.h"

namespace unclip {

Photograph with_levels(Raw raw, const std::optional<Rgb>& clip_levels) {
  if (clip_levels) {
    const Levels given = levels_at(raw, *clip_levels);
    return {std::move(raw), given};
  }
  const Levels levels = find_levels(raw);
  if (const std::int64_t filled = fill_pinholes(raw, levels); filled > 0) {
    raw.warnings.push_back(
        fmt::format("the sensor saturates unevenly, so {} photosites just under the level count as clipped", filled));
  }
  return {std::move(raw), levels};
}

Raw read_input(const std::filesystem::path& path, bool has_clip_levels, const Admission& admit) {
  if (!has_linear_name(path)) return read_raw(path, admit);
  require_readable(path);
  if (!has_clip_levels) throw std::runtime_error("an EXR or TIFF file needs its clip level: give --clip-levels");
  return read_linear(path, admit);
}

Photograph read_photograph(const std::filesystem::path& path, const std::optional<Rgb>& clip_levels) {
  return with_levels(read_input(path, clip_levels.has_value()), clip_levels);
}

}  // namespace unclip
