#include "files/dng/opcodes.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <stdexcept>

namespace unclip::files {
namespace {

constexpr std::array opcode_names = {"WarpRectilinear",  "WarpFisheye",     "FixVignetteRadial", "FixBadPixelsConstant",
                                     "FixBadPixelsList", "TrimBounds",      "MapTable",          "MapPolynomial",
                                     "GainMap",          "DeltaPerRow",     "DeltaPerColumn",    "ScalePerRow",
                                     "ScalePerColumn",   "WarpRectilinear2"};
constexpr std::size_t header_bytes = 16;  // its number, version, flags and size
constexpr int farthest = 1 << 20;         // beyond any frame
constexpr float greatest_gain = 1000;
constexpr std::uint32_t most_opcodes = 256;
constexpr int vignette_points = 129;  // a side

void require(bool condition) {
  if (!condition) throw std::runtime_error("an opcode list is damaged");
}

/// Opcodes are big-endian in any file.
class Fields {
 public:
  explicit Fields(std::string_view bytes) : bytes_(bytes) {}
  explicit Fields(const Opcode& opcode) : bytes_(std::string_view(opcode.bytes).substr(header_bytes)) {}

  std::string_view rest() const { return bytes_; }

  std::string_view take(std::size_t count) {
    require(count <= bytes_.size());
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

  Rectangle rectangle() {
    const int top = position(), left = position(), bottom = position(), right = position();
    return {left, top, right - left, bottom - top};
  }

  double real() {
    const auto value = std::bit_cast<double>(word<std::uint64_t>());
    require(std::isfinite(value));
    return value;
  }

 private:
  std::string_view bytes_;
};

Correction read_area(Fields& fields, Correction::Kind kind) {
  Correction correction = {kind, fields.rectangle()};
  for (int* value : {&correction.first_channel, &correction.channels, &correction.row_step, &correction.column_step})
    *value = fields.position();
  require(std::min(correction.row_step, correction.column_step) > 0);
  return correction;
}

/// The rest of the fields are the grid's terms, with the planes of each point together.
void read_terms(Fields& fields, int columns, int rows, int planes, Correction& correction) {
  require(std::min({rows, columns, planes}) > 0 && planes <= 4);
  require(std::size_t{1} * rows * columns * planes * sizeof(float) == fields.rest().size());
  correction.terms.assign(planes, Plane<float>(columns, rows));
  for (int i = 0; !fields.rest().empty(); ++i) {
    const auto term = std::bit_cast<float>(fields.word());
    require(correction.kind == Correction::add ? std::abs(term) <= UINT16_MAX : term >= 0 && term <= greatest_gain);
    correction.terms[i % planes].values()[i / planes] = term;
  }
}

Correction read_gain_map(Fields fields) {
  Correction map = read_area(fields, Correction::multiply);
  const int rows = fields.position(), columns = fields.position();
  for (double* value : {&map.row_spacing, &map.column_spacing, &map.top, &map.left}) *value = fields.real();
  read_terms(fields, columns, rows, fields.position(), map);
  return map;
}

/// A term for each row or each column is a grid whose points lie on them.
Correction read_lines(Fields fields, Correction::Kind kind, bool are_rows, int width, int height) {
  Correction lines = read_area(fields, kind);
  const int count = fields.position();
  lines.top = (lines.area.y + 0.5) / height;
  lines.left = (lines.area.x + 0.5) / width;
  lines.row_spacing = 1.0 * lines.row_step / height;
  lines.column_spacing = 1.0 * lines.column_step / width;
  read_terms(fields, are_rows ? 1 : count, are_rows ? count : 1, 1, lines);
  return lines;
}

/// gain = 1 + k0 r^2 + ... + k4 r^10, where r is 1 at the corner farthest from the centre.
Correction read_vignette(Fields fields, int width, int height) {
  std::array<double, 5> k{};
  for (double& coefficient : k) coefficient = fields.real();
  const double centre_x = fields.real(), centre_y = fields.real();
  const double reach = std::hypot(std::max(centre_x, 1 - centre_x) * width, std::max(centre_y, 1 - centre_y) * height);
  Correction vignette;
  vignette.row_spacing = vignette.column_spacing = 1.0 / (vignette_points - 1);
  Plane<float>& gains = vignette.terms.emplace_back(vignette_points, vignette_points);
  for (int y = 0; y < vignette_points; ++y) {
    for (int x = 0; x < vignette_points; ++x) {
      const double r = std::hypot((x * vignette.column_spacing - centre_x) * width,
                                  (y * vignette.row_spacing - centre_y) * height) /
                       reach,
                   s = r * r;
      const double gain = 1 + s * (k[0] + s * (k[1] + s * (k[2] + s * (k[3] + s * k[4]))));
      require(std::abs(gain) <= greatest_gain);
      gains(x, y) = static_cast<float>(std::max(gain, 0.0));
    }
  }
  return vignette;
}

Correction read_table(Fields fields) {
  Correction map = read_area(fields, Correction::map);
  const int count = fields.position();
  require(count > 0 && count <= UINT16_MAX + 1);
  for (int i = 0; i < count; ++i) map.table.push_back(fields.word<std::uint16_t>());
  map.table.resize(UINT16_MAX + 1, map.table.back());
  return map;
}

Correction read_polynomial(Fields fields) {
  Correction map = read_area(fields, Correction::map);
  const int degree = fields.position();
  require(degree <= 8);
  for (int i = 0; i <= degree; ++i) map.coefficients.push_back(fields.real());
  return map;
}

}  // namespace

std::string Opcode::name() const {
  return number - 1 < opcode_names.size() ? opcode_names[number - 1] : "opcode " + std::to_string(number);
}

std::vector<Opcode> split_opcodes(std::string_view list) {
  Fields fields(list);
  const std::uint32_t count = fields.word();
  require(count <= most_opcodes);
  std::vector<Opcode> opcodes(count);
  for (Opcode& opcode : opcodes) {
    Fields header = fields;
    opcode.number = header.word();
    header.take(8);
    opcode.bytes = fields.take(header_bytes + header.word());
  }
  return opcodes;
}

std::string join_opcodes(const std::vector<Opcode>& opcodes) {
  std::string list = {0, 0, static_cast<char>(opcodes.size() >> 8), static_cast<char>(opcodes.size())};
  for (const Opcode& opcode : opcodes) list += opcode.bytes;
  return list;
}

std::optional<Correction> correction_of(const Opcode& opcode, int width, int height) {
  const Fields fields(opcode);
  switch (opcode.number) {
    case Opcode::fix_vignette_radial:
      return read_vignette(fields, width, height);
    case Opcode::map_table:
      return read_table(fields);
    case Opcode::map_polynomial:
      return read_polynomial(fields);
    case Opcode::gain_map:
      return read_gain_map(fields);
    case Opcode::delta_per_row:
    case Opcode::delta_per_column:
      return read_lines(fields, Correction::add, opcode.number == Opcode::delta_per_row, width, height);
    case Opcode::scale_per_row:
    case Opcode::scale_per_column:
      return read_lines(fields, Correction::multiply, opcode.number == Opcode::scale_per_row, width, height);
    default:
      return std::nullopt;
  }
}

std::optional<BadPhotosites> bad_photosites_of(const Opcode& opcode) {
  Fields fields(opcode);
  if (opcode.number == Opcode::fix_bad_pixels_constant) return BadPhotosites{fields.word(), {}};
  if (opcode.number != Opcode::fix_bad_pixels_list) return std::nullopt;
  fields.word();  // the phase of the filter array, which other tags give too
  const int points = fields.position(), rectangles = fields.position();
  BadPhotosites bad;
  for (int i = 0; i < points; ++i) {
    const int y = fields.position(), x = fields.position();
    bad.areas.push_back({x, y, 1, 1});
  }
  for (int i = 0; i < rectangles; ++i) bad.areas.push_back(fields.rectangle());
  return bad;
}

}  // namespace unclip::files
