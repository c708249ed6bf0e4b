#include "files/sidecars/profile.h"

#include <fmt/format.h>

#include <algorithm>
#include <sstream>

#include "files/sidecars/small_file.h"

namespace unclip::files {
namespace {

/// The keys of the group IPTC, with the labels that they hold.
const std::map<std::string, std::string> iptc_labels = {
    {"Keywords", "dc:subject"},    {"Title", "dc:title"},     {"Headline", "photoshop:Headline"},
    {"Caption", "dc:description"}, {"Creator", "dc:creator"}, {"Copyright", "dc:rights"}};

// In a list, a backslash and a letter of the first stand for that of the second.
constexpr std::string_view escapes = "\\;snrt", escaped_letters = "\\; \n\r\t";

std::string trimmed(const std::string& text) {
  const std::size_t first = text.find_first_not_of(" \t\r");
  return first == std::string::npos ? "" : text.substr(first, text.find_last_not_of(" \t\r") + 1 - first);
}

std::vector<LabelText> parse_list(const std::string& list) {
  std::vector<LabelText> values(1);
  for (std::size_t i = 0; i < list.size(); ++i) {
    const std::size_t escape = list[i] == '\\' ? escapes.find(list[i + 1]) : std::string::npos;
    if (list[i] == ';') {
      values.emplace_back();
    } else {
      values.back().text += escape == std::string::npos ? list[i] : escaped_letters[escape];
      i += escape != std::string::npos;
    }
  }
  std::erase(values, LabelText());
  return values;
}

std::string list_of(const std::vector<LabelText>& values) {
  std::string list;
  for (const auto& [text, language] : values) {
    for (const char letter : text) {
      const std::size_t escape = letter == ' ' && !list.empty() ? std::string::npos : escaped_letters.find(letter);
      list += escape == std::string::npos ? std::string{letter} : std::string{'\\', escapes[escape]};
    }
    list += ';';
    if (!language.empty()) break;  // the others are its translations
  }
  return list;
}

}  // namespace

Profile parse_profile(const std::string& text) {
  Profile profile;
  std::istringstream lines(text.starts_with("\xEF\xBB\xBF") ? text.substr(3) : text);
  for (std::string line, group; std::getline(lines, line);) {
    line = trimmed(line);
    if (line.starts_with('[')) {
      group = line.substr(1, line.find(']') - 1);
    } else if (const std::size_t sign = line.find('='); sign != std::string::npos && !line.starts_with('#')) {
      profile[group][trimmed(line.substr(0, sign))] = trimmed(line.substr(sign + 1));
    }
  }
  return profile;
}

Profile read_profile(const std::filesystem::path& path) { return parse_profile(read_small_file(path).value_or("")); }

std::string text_of(const Profile& profile) {
  std::string text;
  for (const auto& [group, values] : profile) {
    text += fmt::format("[{}]\n", group);
    for (const auto& [key, value] : values) text += fmt::format("{}={}\n", key, value);
    text += '\n';
  }
  return text;
}

std::string value_in(const Profile& profile, const std::string& group, const std::string& key) {
  return profile.contains(group) && profile.at(group).contains(key) ? profile.at(group).at(key) : "";
}

Labels labels_in(const Profile& profile) {
  Labels labels;
  const long stars = std::strtol(value_in(profile, "General", "Rank").c_str(), nullptr, 10);
  if (stars > 0) labels["xmp:Rating"] = {{std::to_string(stars)}};
  if (value_in(profile, "General", "InTrash") == "true") labels["xmp:Rating"] = {{"-1"}};
  const long colour = std::strtol(value_in(profile, "General", "ColorLabel").c_str(), nullptr, 10);
  if (colour > 0 && colour <= std::ssize(label_colours)) labels["xmp:Label"] = {{label_colours[colour - 1]}};
  for (const auto& [key, name] : iptc_labels) {
    if (const auto values = parse_list(value_in(profile, "IPTC", key)); !values.empty()) labels[name] = values;
  }
  return labels;
}

// A rejected photograph is not put in the trash, where the next emptying would delete the new file.
void set_labels(Profile& profile, const Labels& labels) {
  const auto first = [&](const char* name) { return labels.contains(name) ? labels.at(name).front().text : ""; };
  if (const long stars = std::strtol(first("xmp:Rating").c_str(), nullptr, 10); stars > 0)
    profile["General"]["Rank"] = std::to_string(std::min(stars, 5L));
  if (const auto colour = std::ranges::find(label_colours, first("xmp:Label")); colour != label_colours.end())
    profile["General"]["ColorLabel"] = std::to_string(colour - label_colours.begin() + 1);
  for (const auto& [key, name] : iptc_labels) {
    if (labels.contains(name)) profile["IPTC"][key] = list_of(labels.at(name));
  }
}

}  // namespace unclip::files
