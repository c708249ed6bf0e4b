#include "files/develop/write_developed.h"

#include <sstream>

#include "files/develop/develop.h"
#include "files/develop/tone.h"
#include "files/names.h"
#include "files/tiff/stream.h"

namespace unclip {

PictureLabel label_of(const Raw& raw) {
  Tags first = {{tag::make, Tag::of_text(raw.camera.make)},
                {tag::model, Tag::of_text(raw.camera.model)},
                {tag::orientation, Tag::of(Tag::uint16, {1})}};
  for (const auto& [number, tag] : raw.metadata.main) {
    if (tag.type == Tag::text && number < tag::dng_version) first.emplace(number, tag);
  }
  if (raw.metadata.exif.contains(tag::date_taken)) first.emplace(tag::date, raw.metadata.exif.at(tag::date_taken));
  std::ostringstream bytes;
  TiffStream(bytes).finish(first, {{}, raw.metadata.exif, raw.metadata.gps, {}});
  return {bytes.str(), {}, {}, raw.camera.orientation > 4 ? 1 / raw.camera.pixel_aspect : raw.camera.pixel_aspect};
}

void write_developed(const std::filesystem::path& path, const Raw& raw, const Mosaic& mosaic, const ColourSpace& space,
                     float exposure, int threads) {
  const bool is_linear = has_linear_name(path);
  PictureLabel label = label_of(raw);
  label.icc_profile = icc_profile(space, is_linear ? Encoding::linear : Encoding::display);
  label.chromaticities = space.chromaticities;
  const Light light = develop(raw, mosaic, space, exposure, threads);
  is_linear ? write_picture(path, light, label) : write_picture(path, display(light, space, threads), label);
}

}  // namespace unclip
