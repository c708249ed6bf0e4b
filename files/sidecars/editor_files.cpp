#include "files/sidecars/editor_files.h"

#include <cstdlib>
#include <sstream>

namespace unclip::files {
namespace {

std::string variable_or(const char* name, const std::string& otherwise) {
  const char* const value = std::getenv(name);
  return value != nullptr && *value != '\0' ? value : otherwise;
}

}  // namespace

std::filesystem::path find_editors_file(const std::filesystem::path& name) {
  std::istringstream folders(variable_or("XDG_DATA_DIRS", "/usr/local/share:/usr/share"));
  std::error_code ignored;
  for (std::string folder; std::getline(folders, folder, ':');) {
    if (exists(folder / name, ignored)) return folder / name;
  }
  return {};
}

std::filesystem::path settings_home() { return variable_or("XDG_CONFIG_HOME", variable_or("HOME", "") + "/.config"); }

}  // namespace unclip::files
