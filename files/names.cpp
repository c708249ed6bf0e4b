#include "files/names.h"

#include <algorithm>
#include <array>
#include <cctype>
#include <string_view>

namespace unclip::files {
namespace {

constexpr auto raw_suffixes = std::to_array<std::string_view>(
    {".3fr", ".arw", ".bay", ".cap", ".cr2", ".cr3", ".crw", ".dcr", ".dcs", ".dng", ".erf", ".fff",
     ".gpr", ".iiq", ".k25", ".kdc", ".mdc", ".mef", ".mos", ".mrw", ".nef", ".nrw", ".orf", ".ori",
     ".pef", ".raf", ".raw", ".rw2", ".rwl", ".sr2", ".srf", ".srw", ".sti", ".x3f"});

}  // namespace

std::string lower_case(std::string text) {
  std::ranges::transform(text, text.begin(), [](unsigned char letter) { return std::tolower(letter); });
  return text;
}

std::string lower_suffix(const std::filesystem::path& path) { return lower_case(path.extension()); }

bool is_hidden(const std::filesystem::path& path) { return path.filename().string().starts_with('.'); }

bool has_raw_name(const std::filesystem::path& path) {
  return !is_hidden(path) && std::ranges::count(raw_suffixes, lower_suffix(path)) > 0;
}

bool has_linear_name(const std::filesystem::path& path) {
  const std::string suffix = lower_suffix(path);
  return suffix == ".exr" || suffix == ".tif" || suffix == ".tiff";
}

}  // namespace unclip::files
