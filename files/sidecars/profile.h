#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "files/sidecars/labels.h"

namespace unclip::files {

/// An editor's settings, such as a processing profile of RawTherapee's: values by their group and their key, as they
/// stand in it.
using Profile = std::map<std::string, std::map<std::string, std::string>>;

Profile parse_profile(const std::string& text);
/// Empty when the file cannot be read.
Profile read_profile(const std::filesystem::path& path);
std::string text_of(const Profile& profile);

/// Empty when it is absent.
std::string value_in(const Profile& profile, const std::string& group, const std::string& key);

Labels labels_in(const Profile& profile);
void set_labels(Profile& profile, const Labels& labels);

}  // namespace unclip::files
