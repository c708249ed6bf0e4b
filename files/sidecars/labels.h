#pragma once

#include <map>
#include <string>
#include <vector>

namespace unclip::files {

/// One value of a label. Only titles, descriptions and rights have a language.
struct LabelText {
  std::string text;
  std::string language{};

  bool operator==(const LabelText&) const = default;
};

/// What a photographer notes about a photograph: stars, colour labels, keywords, titles and the like. The keys are
/// their usual names in XMP, such as "dc:subject", and each has at least one value.
using Labels = std::map<std::string, std::vector<LabelText>>;

/// The values of `xmp:Label`, in the order in which darktable numbers them from 0 and RawTherapee from 1.
inline const std::vector<std::string> label_colours = {"Red", "Yellow", "Green", "Blue", "Purple"};

}  // namespace unclip::files
