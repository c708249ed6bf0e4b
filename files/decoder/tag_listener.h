#pragma once

#include <map>

#include "files/tiff/tags.h"

class LibRaw;

namespace unclip::files {

/// Keeps the tags that LibRaw meets as it opens a file, in whatever container they lie, by their directory.
class TagListener {
 public:
  /// `libraw` has yet to open its file.
  explicit TagListener(LibRaw& libraw);
  TagListener(const TagListener&) = delete;
  TagListener& operator=(const TagListener&) = delete;

  /// The directories of the images, by LibRaw's number for them. The first describes the file as a whole too.
  const std::map<int, Tags>& images() const { return images_; }
  /// Empty when there is no such image.
  const Tags& image(int index) const;
  const Tags& exif() const { return exif_; }
  const Tags& gps() const { return gps_; }

  /// The maker's note, wrapped as DNGPrivateData holds it; empty without one. The wrapping records the note's byte
  /// order and where it lay, without which the offsets inside it could not be followed.
  const std::string& maker_note() const { return maker_note_; }

 private:
  Tags* directory_of(int code);
  void hear(int code, int type, int count, bool is_big_endian, void* stream, std::int64_t base);

  std::map<int, Tags> images_;
  Tags exif_, gps_;
  std::string maker_note_;
  std::size_t kept_bytes_ = 0;
};

/// Whether a directory is that of a full-size mosaic or linear image, as DNG marks them.
bool is_raw_image(const Tags& image);

}  // namespace unclip::files
