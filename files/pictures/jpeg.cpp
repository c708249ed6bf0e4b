#include "files/pictures/jpeg.h"

#include <cmath>
#include <cstdio>
#include <stdexcept>
//
#include <jpeglib.h>

#include "files/pictures/jpeg_segments.h"

namespace unclip::files {
namespace {

constexpr int preview_quality = 85, best_quality = 95;
constexpr std::size_t start_bytes = 20;  // the start of the image and the JFIF segment, after which others may follow

/// A picture as libjpeg encodes it.
class Encoded : jpeg_destination_mgr {
 public:
  Encoded(const Picture& picture, int quality, float pixel_aspect = 1) : jpeg_destination_mgr() {
    init_destination = [](j_compress_ptr from) { static_cast<Encoded*>(from->dest)->grow(); };
    empty_output_buffer = [](j_compress_ptr from) -> boolean {
      from->dest->init_destination(from);
      return TRUE;
    };
    term_destination = [](j_compress_ptr) {};
    encode(picture, quality, pixel_aspect);
  }

  std::string_view bytes() const {
    return {reinterpret_cast<const char*>(room_.data()), room_.size() - free_in_buffer};
  }

  void write(std::ostream& stream, const std::string& segments) const {
    stream << bytes().substr(0, start_bytes) << segments << bytes().substr(start_bytes);
  }

 private:
  void grow() {
    free_in_buffer = room_.size() + (1 << 16);
    room_.resize(room_.size() + free_in_buffer);
    next_output_byte = &room_[room_.size() - free_in_buffer];
  }

  void encode(const Picture& picture, int quality, float pixel_aspect) {
    jpeg_compress_struct encoder{};
    jpeg_error_mgr errors{};
    encoder.err = jpeg_std_error(&errors);
    errors.error_exit = [](j_common_ptr from) {
      std::array<char, JMSG_LENGTH_MAX> cause{};
      from->err->format_message(from, cause.data());
      throw std::runtime_error(cause.data());
    };
    jpeg_create_compress(&encoder);
    const std::unique_ptr<jpeg_compress_struct, void (*)(j_compress_ptr)> owner(&encoder, jpeg_destroy_compress);
    encoder.dest = this;
    encoder.image_width = picture.width();
    encoder.image_height = picture.height();
    encoder.input_components = 3;
    encoder.in_color_space = JCS_RGB;
    jpeg_set_defaults(&encoder);
    jpeg_set_quality(&encoder, quality, TRUE);
    if (quality == best_quality) encoder.comp_info->h_samp_factor = encoder.comp_info->v_samp_factor = 1;
    encoder.X_density = 1000;
    encoder.Y_density = std::lround(1000 * pixel_aspect);
    jpeg_start_compress(&encoder, TRUE);
    for (int y = 0; y < picture.height(); ++y) {
      auto* row = const_cast<JSAMPLE*>(picture(0, y).data());
      jpeg_write_scanlines(&encoder, &row, 1);
    }
    jpeg_finish_compress(&encoder);
  }

  HostArray<JOCTET> room_;
};

}  // namespace

std::string encode_jpeg(const Picture& picture) { return std::string(Encoded(picture, preview_quality).bytes()); }

void write_jpeg(std::ostream& stream, const Picture& picture, const Picture& gain_map, const PictureLabel& label) {
  const Encoded primary(picture, best_quality, label.pixel_aspect);
  if (gain_map.width() == 0) return primary.write(stream, label_segments(label));

  const Encoded gains(gain_map, best_quality, label.pixel_aspect);
  const std::string of_gains = gain_map_segments(gain_map);
  primary.write(stream,
                primary_segments(label, start_bytes, primary.bytes().size(), gains.bytes().size() + of_gains.size()));
  gains.write(stream, of_gains);
}

}  // namespace unclip::files
