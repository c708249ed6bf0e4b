#pragma once

#include <ostream>
#include <string_view>

#include "files/tiff/tags.h"

namespace unclip::files {

/// Lays out a TIFF file from the leaves up: append what a directory points to, and then the directory. Unlike libtiff,
/// it carries any tag over with its very bytes.
class TiffStream {
 public:
  explicit TiffStream(std::ostream& stream);

  /// Both give the offset. They throw std::runtime_error beyond the format's 4 GiB.
  double append(std::string_view bytes);
  double append(const Tags& directory);

  /// Appends the first directory, with those of `metadata`'s EXIF and GPS tags under it and its main tags among its
  /// own.
  void finish(Tags first, const Metadata& metadata = {});

 private:
  std::ostream& stream_;
  std::uint64_t size_ = 0;
};

/// The tags of an image of unsigned integers that `bytes` holds in one strip, which is appended.
Tags append_strip(TiffStream& tiff, int width, int height, int channels, int bits, std::string_view bytes);

/// With zlib, at its quickest.
std::string deflated(std::string_view bytes);

}  // namespace unclip::files
