#pragma once

#include <libraw/libraw.h>

#include <functional>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "files/decoder/tag_listener.h"
#include "files/raw/limits.h"
#include "pipeline/plane.h"

namespace unclip::files {

/// One camera file in LibRaw's hands. Failures throw std::runtime_error with the cause.
class Decoding {
 public:
  /// What a mosaic's photosites hold until LibRaw writes to them. LibRaw skips what it cannot decode without a word.
  static constexpr std::uint16_t unwritten = 0xFEFE;

  /// Reads the header, and refuses the kinds of file that the program does not take.
  explicit Decoding(const char* path);
  Decoding(const Decoding&) = delete;
  Decoding& operator=(const Decoding&) = delete;
  ~Decoding();

  void unpack();
  /// Applies the corrections that LibRaw would leave until it develops the picture.
  void correct();

  /// The values that `for_each_run` gives: a mosaic's whole frame, or the visible area of a frame in full colour.
  Size size() const;
  /// Within the whole frame, in pixels.
  Rectangle visible_area() const;
  void for_each_run(const std::function<void(std::span<const std::byte>)>& visit) const;

  LibRaw& libraw() const { return *libraw_; }
  const libraw_data_t& data() const { return libraw_->imgdata; }
  const TagListener& tags() const { return tags_; }
  bool is_dng() const { return data().idata.dng_version != 0; }
  /// Whether LibRaw decodes the file with its function of this name.
  bool uses(std::string_view function) const;
  /// The tags of a DNG's raw image.
  const Tags& raw_directory() const;

  std::string_view file() const { return file_; }
  /// The places in the file at which `unpack` stopped reading, to go on elsewhere or for good. They are in order.
  const std::vector<std::size_t>& stops() const { return stops_; }

 private:
  class Stream;

  std::string_view file_;
  std::vector<std::size_t> stops_;
  std::unique_ptr<Stream> stream_;
  std::unique_ptr<LibRaw> libraw_;  // too large for the stack
  TagListener tags_;
};

}  // namespace unclip::files
