#include "files/dng/opcodes.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <stdexcept>

namespace unclip {
namespace {

// From 1, as DNG 1.4 numbers them.
constexpr std::array opcode_names = {"WarpRectilinear",  "WarpFisheye", "FixVignetteRadial", "FixBadPixelsConstant",
                                     "FixBadPixelsList", "TrimBounds",  "MapTable",          "MapPolynomial",
                                     "GainMap",          "DeltaPerRow", "DeltaPerColumn",    "ScalePerRow",
                                     "ScalePerColumn"};
constexpr int farthest = 1 << 20;  // beyond any frame
constexpr float greatest_gain = 1000;
constexpr std::size_t most_gain_maps = 64;

void require(bool condition) {
  if (!condition) throw std::runtime_error("an opcode list is damaged");
}

/// Opcodes are big-endian in any file.
class Reader {
 public:
  explicit Reader(std::string_view bytes) : bytes_(bytes) {}

  std::size_t left() const { return bytes_.size(); }

  std::string_view take(std::size_t count) {
    require(count <= left());
    const std::string_view taken = bytes_.substr(0, count);
    bytes_.remove_prefix(count);
    return taken;
  }

  template <class Unsigned = std::uint32_t>
  Unsigned word() {
    Unsigned value = 0;
    for (const char byte : take(sizeof value)) value = value << 8 | static_cast<std::uint8_t>(byte);
    return value;
  }

  int position() { return static_cast<int>(std::min<std::uint32_t>(word(), farthest)); }

  double real() {
    const auto value = std::bit_cast<double>(word<std::uint64_t>());
    require(std::isfinite(value));
    return value;
  }

 private:
  std::string_view bytes_;
};

GainMap read_gain_map(Reader fields) {
  const int top = fields.position(), left = fields.position(), bottom = fields.position(), right = fields.position();
  GainMap map = {{left, top, right - left, bottom - top},
                 fields.position(),
                 fields.position(),
                 fields.position(),
                 fields.position(),
                 0,
                 0,
                 0,
                 0,
                 {}};
  const int rows = fields.position(), columns = fields.position();
  for (double* value : {&map.row_spacing, &map.column_spacing, &map.top, &map.left}) *value = fields.real();
  const int planes = fields.position();
  require(std::min({map.row_step, map.column_step, rows, columns, planes}) > 0 && planes <= 4);
  require(std::int64_t{rows} * columns * planes * sizeof(float) == fields.left());

  map.gains.assign(planes, Plane<float>(columns, rows));
  for (int i = 0; fields.left() > 0; ++i) {
    const auto gain = std::bit_cast<float>(fields.word());
    require(gain >= 0 && gain <= greatest_gain);
    map.gains[i % planes].values()[i / planes] = gain;
  }
  return map;
}

/// Where a pixel's centre lies among a map's points. Beyond the outermost, they hold.
struct Between {
  Between(int pixel, int pixels, double origin, double spacing, int points) {
    const double place = spacing > 0 ? std::clamp(((pixel + 0.5) / pixels - origin) / spacing, 0.0, points - 1.0) : 0;
    first = static_cast<int>(place);
    second = std::min(first + 1, points - 1);
    share = static_cast<float>(place - first);
  }

  float blend(float from, float to) const { return from + (to - from) * share; }

  int first, second;
  float share;
};

}  // namespace

Opcodes parse_opcodes(std::string_view list) {
  Opcodes opcodes;
  Reader reader(list);
  for (std::uint32_t count = reader.word(); count > 0; --count) {
    const std::uint32_t number = reader.word();
    reader.take(8);  // the version and the flags
    const Reader fields(reader.take(reader.word()));
    const std::string name =
        number - 1 < opcode_names.size() ? opcode_names[number - 1] : "opcode " + std::to_string(number);
    if (name == "GainMap") {
      opcodes.gain_maps.push_back(read_gain_map(fields));
      require(opcodes.gain_maps.size() <= most_gain_maps);
    } else {
      opcodes.others.push_back(name);
      opcodes.maps_values |= name.starts_with("Map") || name.starts_with("Delta");
    }
  }
  return opcodes;
}

void apply(const GainMap& map, Plane<float>& values, int channels) {
  const int width = values.width() / channels, height = values.height();
  const Rectangle area = map.area.width > 0 && map.area.height > 0 ? map.area : Rectangle{0, 0, width, height};
  std::vector<Between> columns;
  for (int x = area.x; x < std::min(area.x + area.width, width); x += map.column_step) {
    columns.emplace_back(x, width, map.left, map.column_spacing, map.gains.front().width());
  }
  for (int channel = map.first_channel; channel < std::min(map.first_channel + map.channels, channels); ++channel) {
    const Plane<float>& gains = map.gains[std::min<std::size_t>(channel - map.first_channel, map.gains.size() - 1)];
    for (int y = area.y; y < std::min(area.y + area.height, height); y += map.row_step) {
      const Between row(y, height, map.top, map.row_spacing, gains.height());
      const auto at = [&](int column) { return row.blend(gains(column, row.first), gains(column, row.second)); };
      int x = area.x;
      for (const Between& column : columns) {
        values(x * channels + channel, y) *= column.blend(at(column.first), at(column.second));
        x += map.column_step;
      }
    }
  }
}

}  // namespace unclip
