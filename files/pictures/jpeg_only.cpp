// picture.h for a browser, which cannot load the module of picture formats, and has no use for PNG.
#include <stdexcept>

#include "files/names.h"
#include "files/pictures/jpeg.h"
#include "files/pictures/picture.h"

namespace unclip::files {
namespace {

[[noreturn]] void refuse_format(const std::filesystem::path& path) {
  throw std::runtime_error("only the installed program handles " + lower_suffix(path) + " files");
}

}  // namespace

void write_picture(const Destination& destination, const Picture& picture, const PictureLabel& label,
                   const Picture& gain_map) {
  if (lower_suffix(destination.path) == ".png") refuse_format(destination.path);
  write_whole(destination, [&](std::ostream& stream) { write_jpeg(stream, picture, gain_map, label); });
}

void write_picture(const Destination& destination, const Light& /*light*/, const PictureLabel& /*label*/) {
  refuse_format(destination.path);
}

Tags read_picture_identity(const std::filesystem::path& /*path*/) { return {}; }

LinearPicture read_picture(const std::filesystem::path& path, const std::function<void(int, int)>& /*admit*/) {
  refuse_format(path);
}

}  // namespace unclip::files
