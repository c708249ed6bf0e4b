#include "batch/outputs/origin.h"

#include <fmt/format.h>

#include <array>
#include <cstdio>
#include <fstream>

#include "files/names.h"
#include "files/pictures/picture.h"
#include "files/tiff/exif.h"
#include "plugin/include/unclip.h"

namespace unclip::batch {

void record_origin(const Origin& origin, files::Tags& main) {
  main[files::tag::software] = files::Tag::of_text(fmt::format("unclip {}+algorithm.{}.source.{} {}", unclip_version(),
                                                               origin.algorithm, origin.source, origin.flags));
}

files::Tags identity_of(const std::filesystem::path& output) {
  std::error_code ignored;
  if (!is_regular_file(output, ignored)) return {};
  if (files::lower_suffix(output) != ".dng") return files::read_picture_identity(output);
  std::ifstream file(output, std::ios::binary);
  return files::read_exif(file).main;
}

std::optional<Origin> origin_of(const std::filesystem::path& output) {
  const std::string software = files::text_in(identity_of(output), files::tag::software);
  const std::size_t flags = software.find("--strength");
  if (!software.starts_with("unclip ") || flags == std::string::npos) return std::nullopt;
  Origin origin = {"", software.substr(flags)};
  // A picture that an editor has made of our DNG may inherit the DNG's tags.
  const bool is_mask = files::lower_suffix(output.stem()) == ".mask";
  if (!is_mask && (files::lower_suffix(output) == ".dng") == (origin.flags.find("--colorspace") != std::string::npos))
    return std::nullopt;
  std::array<char, 65> source{};
  // NOLINTNEXTLINE(bugprone-unchecked-string-to-number-conversion): nine digits cannot overflow
  if (std::sscanf(software.c_str(), "unclip %*[0-9.]+algorithm.%9d.source.%64s", &origin.algorithm, source.data()) == 2)
    origin.source = source.data();
  return origin;
}

}  // namespace unclip::batch
