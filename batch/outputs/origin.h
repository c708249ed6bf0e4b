// Every output says where it came from, in its Software tag:
//
//     unclip 0.2.0+algorithm.3.source.5c1f...e9 --strength 1 --flat-colour 0 --grain 0 --clip-threshold 1
//
// Version 0.1.0 wrote the same without the part that begins with a plus.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "files/tiff/tags.h"

namespace unclip::batch {

struct Origin {
  std::string source;  ///< the digest of the input's content; empty in an output of version 0.1.0
  std::string flags;
  int algorithm = 0;

  bool operator==(const Origin&) const = default;
};

void record_origin(const Origin& origin, files::Tags& main);

/// Nothing for a file that this program did not write, or that another has written since.
std::optional<Origin> origin_of(const std::filesystem::path& output);

/// The tags of text that name a picture or a DNG and its camera. It is empty when the file cannot be read.
files::Tags identity_of(const std::filesystem::path& output);

}  // namespace unclip::batch
