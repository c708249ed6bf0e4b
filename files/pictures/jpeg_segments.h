// The metadata of a JPEG file, as whole segments with their markers.
//
// An Ultra HDR file is two JPEG files in a row: the primary picture and its gain map. The first says where the second
// lies, in XMP and in CIPA's Multi-Picture Format. The second says what its codes mean, in XMP and as ISO 21496-1 does.
#pragma once

#include <string>

#include "files/pictures/picture.h"

namespace unclip::files {

/// The most bytes of EXIF, or of XMP, that a segment holds with room to spare.
inline constexpr std::size_t most_segment_bytes = 64'000;

std::string label_segments(const PictureLabel& label);

/// For segments that go in at `place` of a primary picture that has `own_bytes` without them.
std::string primary_segments(PictureLabel label, std::size_t place, std::size_t own_bytes, std::size_t gain_map_bytes);

std::string gain_map_segments(const Picture& gain_map);

}  // namespace unclip::files
