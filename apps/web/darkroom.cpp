#include "apps/web/darkroom.h"

#include <fmt/format.h>

#include "batch/options/table.h"
#include "batch/photograph/write.h"
#include "batch/report/regions.h"
#include "files/develop/develop.h"
#include "files/develop/thumbnail.h"
#include "files/develop/upright.h"
#include "files/develop/write_developed.h"
#include "files/digest.h"
#include "files/raw/read_raw.h"

namespace unclip::web {
namespace {

// WebAssembly reaches 4 GB, and saving a JPEG takes about 30 bytes for each value.
constexpr std::size_t most_values = 120'000'000;
constexpr int screen_side = 1600, close_up_side = 512;  // pixels

void admit(const files::Size& size) {
  if (size.values() <= most_values) return;
  throw std::runtime_error(
      fmt::format("too large for a browser, with {} x {} pixels: the limit is {} million, but the installed program "
                  "takes more",
                  size.width, size.height, most_values / size.channels / 1'000'000));
}

Rectangle transposed_if(bool condition, const Rectangle& area) {
  return condition ? Rectangle{area.y, area.x, area.height, area.width} : area;
}

/// Within the upright picture `whole`, as files::Upright mirrors it.
Rectangle mirrored(Rectangle area, const Rectangle& whole, int orientation) {
  const int mirror = (orientation - 1) % 4;
  if (mirror == 1 || mirror == 2) area.x = whole.width - area.x - area.width;
  if (mirror >= 2) area.y = whole.height - area.y - area.height;
  return area;
}

}  // namespace

Darkroom::Darkroom(const std::filesystem::path& input)
    : digest_(files::digest_of_file(input)), decoded_(files::read_raw(input, admit)) {}

void Darkroom::find_levels() { photograph_.emplace(std::move(decoded_)); }

void Darkroom::rebuild(float strength) {
  settings_.strength = strength;
  rebuilt_ = {};
  tone_.reset();
  result_.warnings = raw().warnings;
  auto [mosaic, mask] = render({}, !close_up_, result_);
  rebuilt_ = std::move(mosaic);
  if (close_up_) return;
  result_.doubts = batch::find_doubts(*photograph_, mask);
  const std::vector<Rectangle> squares = batch::find_close_ups(raw(), mask, close_up_side, 1);
  const Rectangle square = squares.empty() ? raw().crop : squares.front();
  close_up_ = {square.x - raw().crop.x, square.y - raw().crop.y, square.width, square.height};
}

void Darkroom::draw_overview(const std::filesystem::path& before, const std::filesystem::path& after) {
  if (std::max(raw().crop.width, raw().crop.height) <= screen_side) return draw_detail(whole(), before, after);
  const auto draw = [&](const files::Mosaic& mosaic, const std::filesystem::path& path) {
    const files::Picture picture = files::finish(thumbnail(raw(), mosaic, screen_side, 1), tone(), 1);
    files::write_picture(path, files::upright(picture, raw().camera.orientation));
  };
  draw(subtract_black(raw()), before);
  draw(rebuilt_, after);
}

void Darkroom::draw_detail(const Rectangle& part, const std::filesystem::path& before,
                           const std::filesystem::path& after) {
  if (part.width < 1 || part.height < 1 || !whole().contains(part))
    throw std::invalid_argument("the part lies outside the picture");
  const Rectangle crop = raw().crop;
  const int orientation = raw().camera.orientation;
  Rectangle area = transposed_if(orientation > 4, mirrored(part, whole(), orientation));
  area.x += crop.x;
  area.y += crop.y;
  const auto draw = [&](const files::Mosaic& mosaic, const std::filesystem::path& path) {
    const files::Mosaic shaded = raw().opcodes.gains.empty() ? files::Mosaic() : with_gains(raw(), mosaic);
    const files::Light light =
        develop_part(raw(), shaded.width() > 0 ? shaded : mosaic, area, files::colour_spaces.front(), 0, 1);
    files::write_picture(path, files::finish(light, tone(), 1, std::max(crop.width, crop.height)));
  };
  draw(subtract_black(raw()), before);
  draw(rebuilt_, after);
}

void Darkroom::save(const std::filesystem::path& output) {
  const batch::Options options = {.settings = settings_, .format = {output.extension()}};
  result_.warnings = raw().warnings;
  batch::Result result = result_;
  // A JPEG has room for the highlights that a DNG's integers had to compress.
  batch::Rebuilt rebuilt = result.is_compressed && !options.format.is_dng() ? render(options.format, false, result)
                                                                            : batch::Rebuilt{rebuilt_};
  if (!options.format.is_dng()) analysis_.reset();  // developing needs all the memory that there is
  const batch::Placement placement = {output, {digest_, flags_of(settings_, options.format), UNCLIP_ALGORITHM}};
  const batch::Turn turn = {[] { return 1; }};
  write_outputs(placement, options, {turn}, photograph_->raw, std::move(rebuilt), result);
  result_.warnings = result.warnings;
}

Rectangle Darkroom::whole() const {
  return transposed_if(raw().camera.orientation > 4, {0, 0, raw().crop.width, raw().crop.height});
}

float Darkroom::pixel_aspect() const { return files::label_of(raw()).pixel_aspect; }

Rectangle Darkroom::close_up() const {
  const int orientation = raw().camera.orientation;
  return mirrored(transposed_if(orientation > 4, *close_up_), whole(), orientation);
}

batch::Rebuilt Darkroom::render(const batch::Format& format, bool wants_mask, batch::Result& result) {
  files::Mosaic readings = subtract_black(raw());
  if (!analysis_) analysis_.emplace(batch::library::Device("cpu", 1), *photograph_, readings, settings_);
  return batch::rebuild(*analysis_, *photograph_, std::move(readings), settings_, format, wants_mask, 1, result);
}

const files::Tone& Darkroom::tone() {
  if (!tone_) tone_ = choose_tone(raw(), thumbnail(raw(), rebuilt_, files::overview_side, 1));
  return *tone_;
}

}  // namespace unclip::web
