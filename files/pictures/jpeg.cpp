#include "files/pictures/jpeg.h"

#include <cstdio>
#include <cstdlib>
//
#include <jpeglib.h>

namespace unclip::files {

std::string encode_jpeg(const Picture& picture) {
  constexpr int quality = 85;
  jpeg_compress_struct encoder{};
  jpeg_error_mgr errors{};
  encoder.err = jpeg_std_error(&errors);
  jpeg_create_compress(&encoder);
  unsigned char* bytes = nullptr;
  unsigned long size = 0;
  jpeg_mem_dest(&encoder, &bytes, &size);
  encoder.image_width = picture.width();
  encoder.image_height = picture.height();
  encoder.input_components = 3;
  encoder.in_color_space = JCS_RGB;
  jpeg_set_defaults(&encoder);
  jpeg_set_quality(&encoder, quality, TRUE);
  jpeg_start_compress(&encoder, TRUE);
  for (int y = 0; y < picture.height(); ++y) {
    auto* row = const_cast<JSAMPLE*>(picture(0, y).data());
    jpeg_write_scanlines(&encoder, &row, 1);
  }
  jpeg_finish_compress(&encoder);
  jpeg_destroy_compress(&encoder);
  std::string file(bytes, bytes + size);
  std::free(bytes);
  return file;
}

}  // namespace unclip::files
