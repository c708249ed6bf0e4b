#include "files/pictures/picture_module.h"

#include <fstream>

#include "files/pictures/module/formats.h"
#include "files/tiff/exif.h"

namespace unclip::files {

void unclip_write_picture(const std::filesystem::path& path, const std::string& format, const PixelsView& pixels,
                          const PictureLabel& label) {
  (format == "exr" ? write_exr : write_float_tiff)(path, pixels, label);
}

void unclip_read_picture(const std::filesystem::path& path, const std::string& format,
                         const std::function<float*(int, int)>& allocate, LinearPicture& picture) {
  (format == "exr" ? read_exr : read_float_tiff)(path, allocate, picture);
}

void unclip_read_identity(const std::filesystem::path& path, const std::string& format,
                          std::map<int, std::string>& texts) {
  std::ifstream file(path, std::ios::binary);
  const Metadata metadata = format == "exr"            ? read_exr_exif(path)
                            : format == "png"          ? read_png_exif(file)
                            : format.starts_with("jp") ? read_jpeg_exif(file)
                                                       : read_exif(file);
  texts = {{tag::software, text_in(metadata.main, tag::software)},
           {tag::model, text_in(metadata.main, tag::model)},
           {tag::date_taken, text_in(metadata.exif, tag::date_taken)}};
}

}  // namespace unclip::files
