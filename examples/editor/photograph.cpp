#include "examples/editor/photograph.h"

#include <libraw/libraw.h>

#include <algorithm>
#include <memory>
#include <stdexcept>
#include <string_view>

namespace editor {
namespace {

/// LibRaw gives it in three parts: for the frame, for each colour, and as a pattern.
float black_at(LibRaw& raw, int x, int y) {
  const libraw_colordata_t& data = raw.imgdata.color;
  const unsigned rows = data.cblack[4], columns = data.cblack[5];
  const unsigned patterned = rows > 0 && columns > 0 ? data.cblack[6 + y % rows * columns + x % columns] : 0;
  return static_cast<float>(data.black + data.cblack[raw.COLOR(y, x)] + patterned);
}

std::vector<std::uint16_t> visible_counts(const libraw_data_t& data) {
  std::vector<std::uint16_t> counts;
  for (std::size_t y = 0; y < data.sizes.height; ++y) {
    const std::uint16_t* const row =
        data.rawdata.raw_image + (data.sizes.top_margin + y) * data.sizes.raw_pitch / 2 + data.sizes.left_margin;
    counts.insert(counts.end(), row, row + data.sizes.width);
  }
  return counts;
}

}  // namespace

Photograph open_photograph(const std::string& path) {
  const auto raw = std::make_unique<LibRaw>();
  int status = raw->open_file(path.c_str());
  if (status == LIBRAW_SUCCESS) status = raw->unpack();
  if (status != LIBRAW_SUCCESS) throw std::runtime_error(path + ": " + libraw_strerror(status));
  const libraw_data_t& data = raw->imgdata;
  if (data.rawdata.raw_image == nullptr || data.idata.colors != 3 || data.idata.filters == 0)
    throw std::runtime_error(path + ": it is no mosaic of red, green and blue");

  Photograph photograph = {{.width = data.sizes.width, .height = data.sizes.height, .filters = data.idata.filters},
                           visible_counts(data),
                           {.size = sizeof(unclip_counts), .is_uint16 = 1}};
  photograph.input.hash = std::hash<std::string_view>()(
      {reinterpret_cast<const char*>(photograph.counts.data()), photograph.counts.size() * sizeof(std::uint16_t)});
  for (int y = 0; y < 6; ++y) {
    for (int x = 0; x < 6; ++x) {
      const int colour = raw->COLOR(y, x) == 3 ? 1 : raw->COLOR(y, x);
      photograph.colours[6 * y + x] = photograph.input.xtrans[y][x] = static_cast<std::uint8_t>(colour);
      photograph.blacks[6 * y + x] = black_at(*raw, x, y);
      photograph.declared.black[colour] = std::max(photograph.declared.black[colour], black_at(*raw, x, y));
    }
  }
  const float* const gains =
      std::min(data.color.cam_mul[0], data.color.cam_mul[1]) > 0 ? data.color.cam_mul : data.color.pre_mul;
  for (int colour = 0; colour < 3; ++colour) {
    photograph.declared.white[colour] = static_cast<float>(data.color.maximum);
    photograph.input.camera_balance[colour] = gains[colour] / gains[1];
    std::copy_n(data.color.rgb_cam[colour], 3, photograph.to_screen[colour].begin());
  }
  return photograph;
}

}  // namespace editor
