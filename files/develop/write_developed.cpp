#include "files/develop/write_developed.h"

#include <algorithm>
#include <sstream>

#include "files/pictures/jpeg_segments.h"
#include "files/sidecars/carry_labels.h"
#include "files/sidecars/xmp.h"
#include "files/tiff/stream.h"

namespace unclip::files {
namespace {

/// Leaves out the longest tags, such as a maker's note, while there is more than a JPEG file can hold.
std::string exif_of(Metadata metadata) {
  for (;;) {
    std::ostringstream bytes;
    TiffStream(bytes).finish({}, metadata);
    if (bytes.view().size() <= most_segment_bytes) return bytes.str();
    std::multimap<std::size_t, std::pair<Tags*, int>> by_length;
    for (Tags* tags : {&metadata.main, &metadata.exif, &metadata.gps}) {
      for (const auto& [number, tag] : *tags) by_length.emplace(tag.bytes.size(), std::pair(tags, number));
    }
    const auto [tags, number] = by_length.rbegin()->second;
    tags->erase(number);
  }
}

PictureLabel label_in(const ColourSpace& space, Encoding encoding, const Raw& raw) {
  PictureLabel label = label_of(raw);
  label.icc_profile = icc_profile(space, encoding);
  label.chromaticities = space.chromaticities;
  if (space.gamma > 0) label.gamma = space.gamma;
  if (const Labels labels = labels_of(raw); !labels.empty()) {
    Xmp xmp = Xmp::of_description();
    xmp.set_labels(labels);
    label.xmp = xmp.text();
  }
  return label;
}

}  // namespace

PictureLabel label_of(const Raw& raw) {
  Tags first = {{tag::make, Tag::of_text(raw.camera.make)},
                {tag::model, Tag::of_text(raw.camera.model)},
                {tag::orientation, Tag::of(Tag::uint16, {1})}};
  for (const auto& [number, tag] : raw.metadata.main) {
    if (tag.type == Tag::text && number < tag::dng_version) first.emplace(number, tag);
  }
  if (raw.metadata.exif.contains(tag::date_taken)) first.emplace(tag::date, raw.metadata.exif.at(tag::date_taken));
  Metadata metadata = {first, raw.metadata.exif, raw.metadata.gps, {}};
  for (Tags* tags : {&metadata.main, &metadata.exif, &metadata.gps}) {  // OpenImageIO's reader fails on empty text
    std::erase_if(*tags,
                  [](const auto& entry) { return entry.second.type == Tag::text && entry.second.as_text().empty(); });
  }
  return {.exif = exif_of(metadata),
          .pixel_aspect = raw.camera.orientation > 4 ? 1 / raw.camera.pixel_aspect : raw.camera.pixel_aspect,
          .texts = first};
}

void write_developed(const Destination& destination, const Raw& raw, const Light& light, const ColourSpace& space) {
  write_picture(destination, light, label_in(space, Encoding::linear, raw));
}

void write_developed(const Destination& destination, const Raw& raw, const Finished& finished,
                     const ColourSpace& space) {
  write_picture(destination, finished.picture, label_in(space, Encoding::display, raw), finished.gain_map);
}

}  // namespace unclip::files
