#include "files/develop/write_developed.h"

#include <sstream>

#include "files/develop/develop.h"
#include "files/develop/tone.h"
#include "files/names.h"
#include "files/tiff/stream.h"

namespace unclip::files {

PictureLabel label_of(const Raw& raw) {
  Tags first = {{tag::make, Tag::of_text(raw.camera.make)},
                {tag::model, Tag::of_text(raw.camera.model)},
                {tag::orientation, Tag::of(Tag::uint16, {1})}};
  for (const auto& [number, tag] : raw.metadata.main) {
    if (tag.type == Tag::text && number < tag::dng_version) first.emplace(number, tag);
  }
  if (raw.metadata.exif.contains(tag::date_taken)) first.emplace(tag::date, raw.metadata.exif.at(tag::date_taken));
  Metadata metadata = {first, raw.metadata.exif, raw.metadata.gps, {}};
  for (Tags* tags : {&metadata.main, &metadata.exif, &metadata.gps}) {  // OpenImageIO's JPEG writer fails on empty text
    std::erase_if(*tags,
                  [](const auto& entry) { return entry.second.type == Tag::text && entry.second.as_text().empty(); });
  }
  std::ostringstream bytes;
  TiffStream(bytes).finish({}, metadata);
  return {.exif = bytes.str(),
          .pixel_aspect = raw.camera.orientation > 4 ? 1 / raw.camera.pixel_aspect : raw.camera.pixel_aspect,
          .texts = first};
}

void write_developed(const Destination& destination, const Raw& raw, const Mosaic& mosaic, const ColourSpace& space,
                     float exposure, int threads) {
  const bool is_linear = has_linear_name(destination.path);
  PictureLabel label = label_of(raw);
  label.icc_profile = icc_profile(space, is_linear ? Encoding::linear : Encoding::display);
  label.chromaticities = space.chromaticities;
  if (space.gamma > 0) label.gamma = space.gamma;
  const Light light = develop(raw, mosaic, space, exposure, threads);
  is_linear ? write_picture(destination, light, label)
            : write_picture(destination, display(light, space, threads), label);
}

}  // namespace unclip::files
