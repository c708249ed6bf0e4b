#include "files/raw/photograph.h"

#include "files/names.h"
#include "files/raw/mosaic.h"
#include "files/raw/read_linear.h"
#include "files/raw/read_raw.h"

namespace unclip::files {

Photograph::Photograph(Raw frame, const std::optional<Rgb>& given, int threads)
    : raw(std::move(frame)), levels(settle_clip_levels(raw, given, threads)) {}

Reach Photograph::reach() const {
  const bool has_gains = levels.highest() > 0 && !raw.opcodes.gains.empty();
  const float editors_gain = has_gains ? highest_value(with_gains(raw, {raw.visible.width, raw.visible.height, 1})) : 1;
  return {levels.highest(), levels.highest_gain() * std::max(editors_gain, 1.0F)};
}

Raw read_input(const std::filesystem::path& path, std::optional<Rgb>& clip_levels, const Admission& admit,
               int threads) {
  if (!has_linear_name(path)) return read_raw(path, admit, threads);
  require_readable(path);
  if (!clip_levels) throw std::runtime_error("an EXR or TIFF file needs its clip level: give --clip-levels");
  return read_linear(path, *clip_levels, admit);
}

Photograph read_photograph(const std::filesystem::path& path, std::optional<Rgb> clip_levels, const Admission& admit,
                           int threads) {
  Raw raw = read_input(path, clip_levels, admit, threads);
  return Photograph(std::move(raw), clip_levels, threads);
}

}  // namespace unclip::files
