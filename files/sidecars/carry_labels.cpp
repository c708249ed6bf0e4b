#include "files/sidecars/carry_labels.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <sstream>

#include "files/names.h"
#include "files/sidecars/profile.h"
#include "files/sidecars/small_file.h"
#include "files/sidecars/xmp.h"

namespace unclip::files {
namespace {

/// The oldest first.
std::vector<std::filesystem::path> sidecars_beside(const std::filesystem::path& input) {
  std::multimap<std::filesystem::file_time_type, std::filesystem::path> by_age;
  const std::string stem = std::filesystem::path(input).replace_extension().string(), name = input.string();
  for (const std::string& path : {stem + ".XMP", stem + ".xmp", name + ".pp3", name + ".XMP", name + ".xmp"}) {
    std::error_code error;
    const auto time = std::filesystem::last_write_time(path, error);
    if (!error) by_age.emplace(time, path);
  }
  std::vector<std::filesystem::path> paths;
  for (const auto& [time, path] : by_age) paths.push_back(path);
  return paths;
}

/// Such as "darktable|format|cr2", which would not be true of the output. It also lists their parts as plain keywords.
void drop_darktables_own_keywords(Labels& labels) {
  const auto is_its_own = [](const LabelText& path) { return path.text.starts_with("darktable|"); };
  std::set<std::string> its_words, users_words;
  for (const LabelText& path : labels["lr:hierarchicalSubject"]) {
    std::istringstream parts(path.text);
    for (std::string part; std::getline(parts, part, '|');) (is_its_own(path) ? its_words : users_words).insert(part);
  }
  std::erase_if(labels["lr:hierarchicalSubject"], is_its_own);
  std::erase_if(labels["dc:subject"], [&](const LabelText& word) {
    return its_words.contains(word.text) && !users_words.contains(word.text);
  });
  std::erase_if(labels, [](const auto& label) { return label.second.empty(); });
}

/// darktable has numbers for several colours, and the other editors one name.
void translate_colours(Labels& labels) {
  for (std::size_t i = 0; i < label_colours.size(); ++i) {
    const std::vector<LabelText> name = {{label_colours[i]}}, number = {{std::to_string(i)}};
    if (labels.contains("xmp:Label") && labels["xmp:Label"] == name) labels.emplace("darktable:colorlabels", number);
    if (labels.contains("darktable:colorlabels") && labels["darktable:colorlabels"][0] == number[0])
      labels.emplace("xmp:Label", name);
  }
}

Labels read_labels(const std::filesystem::path& sidecar) {
  const std::optional<std::string> text = read_small_file(sidecar);
  if (!text) throw std::runtime_error("it cannot be read");
  Labels labels = lower_suffix(sidecar) == ".pp3" ? labels_in(parse_profile(*text)) : Xmp(*text).labels();
  drop_darktables_own_keywords(labels);
  translate_colours(labels);
  return labels;
}

/// A packet that is damaged gives way to an empty one.
Xmp own_xmp(const Raw& raw) try {
  return raw.metadata.main.contains(tag::xmp) ? Xmp(text_in(raw.metadata.main, tag::xmp)) : Xmp::of_description();
} catch (const std::runtime_error&) {
  return Xmp::of_description();
}

}  // namespace

void carry_labels(const std::filesystem::path& input, Raw& raw, std::vector<std::string>& warnings) {
  Labels labels;
  for (const std::filesystem::path& sidecar : sidecars_beside(input)) {
    try {
      for (const auto& [name, values] : read_labels(sidecar)) labels[name] = values;
    } catch (const std::runtime_error& error) {
      warnings.push_back(
          fmt::format("the stars and keywords of {} are left out, since {}", sidecar.string(), error.what()));
    }
  }
  if (labels.empty()) return;
  Xmp xmp = own_xmp(raw);
  xmp.set_labels(labels);
  raw.metadata.main[tag::xmp] = {Tag::uint8, xmp.text()};
  if (labels.contains("xmp:Rating")) raw.metadata.main.erase(tag::rating);  // the camera's, which would contradict it
}

Labels labels_of(const Raw& raw) {
  Labels labels = own_xmp(raw).labels();
  translate_colours(labels);
  return labels;
}

}  // namespace unclip::files
