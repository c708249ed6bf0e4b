#pragma once

#include "files/decoder/tag_listener.h"
#include "files/raw/limits.h"
#include "files/raw/raw.h"

class LibRaw;

namespace unclip {

/// Gathers a photograph's metadata from LibRaw, and from the file's own tags where LibRaw rewrites or drops them.
class MetadataReader {
 public:
  /// Listens to `decoder`, which has yet to open its file.
  explicit MetadataReader(LibRaw& decoder) : decoder_(decoder), tags_(decoder) {}

  /// The largest image that the file's directories describe.
  Size largest_claim() const { return tags_.largest_claim(); }

  /// Fills in `camera`, `crop`, `metadata`, `opcodes` and `warnings`, once the rest is there.
  void describe(Raw& raw) const;

 private:
  std::vector<double> numbers(int number, std::size_t count) const;
  std::string text_or(int number, const char* otherwise) const;
  void restore_active_area(Raw& raw) const;
  Rectangle crop(const Raw& raw) const;

  const LibRaw& decoder_;
  TagListener tags_;
};

}  // namespace unclip
