#pragma once

#include <filesystem>
#include <optional>

#include "batch/photograph/rebuild.h"

namespace unclip::web {

/// One photograph in the page's hands. Its steps are called in the order in which they stand here, and those from
/// `rebuild` on as often as one likes. They throw std::exception with the cause.
///
/// Places and sizes are in pixels of the upright picture.
class Darkroom {
 public:
  /// Decodes the file.
  explicit Darkroom(const std::filesystem::path& input);

  void find_levels();

  /// As a DNG would hold it.
  void rebuild(float strength);

  /// Writes two JPEG files of the whole picture, reduced for a screen. Both have the tone of the rebuilt one.
  void draw_overview(const std::filesystem::path& before, const std::filesystem::path& after);

  /// The same for a part, at one pixel for each photosite.
  void draw_detail(const Rectangle& part, const std::filesystem::path& before, const std::filesystem::path& after);

  /// Writes what the command line would, sidecars included. The name ends in ".dng" or ".jpg".
  void save(const std::filesystem::path& output);

  Rectangle whole() const;
  /// A pixel's width over its height.
  float pixel_aspect() const;
  /// A place on the largest rebuilt region, or the middle.
  Rectangle close_up() const;
  const batch::Result& result() const { return result_; }

 private:
  const files::Raw& raw() const { return photograph_->raw; }
  const files::Tone& tone();
  batch::Rebuilt render(const batch::Format& format, bool wants_mask, batch::Result& result);

  std::string digest_;
  files::Raw decoded_;  // until the levels are found
  std::optional<files::Photograph> photograph_;
  std::optional<batch::library::Analysis> analysis_;  // kept, so that a new strength is quick
  batch::Settings settings_;
  batch::Result result_;
  files::Mosaic rebuilt_;
  std::optional<files::Tone> tone_;
  std::optional<Rectangle> close_up_;  // on the sensor, relative to the crop
};

}  // namespace unclip::web
