#pragma once

#include "files/raw/limits.h"
#include "files/tiff/tags.h"

class LibRaw;

namespace unclip {

/// Keeps the tags that LibRaw meets as it opens a file, in whatever container they lie. The first of a number counts.
class TagListener {
 public:
  /// `decoder` has yet to open its file.
  explicit TagListener(LibRaw& decoder);
  TagListener(const TagListener&) = delete;
  TagListener& operator=(const TagListener&) = delete;

  /// Those to carry over as they are.
  const Metadata& metadata() const { return metadata_; }
  /// Those that name the camera and lay out its frame.
  const Tags& layout() const { return layout_; }
  Size largest_claim() const { return largest_; }

 private:
  Tags* home_of(int directory, int number);
  void hear(int code, int type, int count, unsigned byte_order, void* stream);

  Metadata metadata_;
  Tags layout_;
  Size claim_, largest_;
  std::size_t kept_bytes_ = 0;
};

}  // namespace unclip
