#pragma once

#include <filesystem>

#include "examples/editor/picture.h"
#include "examples/editor/stages.h"

namespace editor {

/// What the user has set.
struct Edit {
  highlights_params params;
  Rgb balance;
};

/// One photograph that is open for editing.
class Darkroom {
 public:
  /// Finds the clip levels. Then loads the analysis from `cache`, or else analyses the frame and saves it there.
  Darkroom(const Photograph& photograph, const Edit& edit, const std::filesystem::path& cache);

  /// Costs nothing, unless it moves a slider that needs a new analysis.
  void change(const Edit& edit);

  /// What the screen shows: a preview when zoomed out, and otherwise the same as `render`.
  Picture show(const Viewport& viewport);
  /// Rebuilt at full size and scaled down afterwards, as for an export.
  Picture render(const Viewport& viewport);
  Picture certainty(highlights_roi roi);

  const unclip_levels& levels() const { return *levels_; }
  std::string device_name() const { return stages_.device_name(); }
  int analyses() const { return analyses_; }

 private:
  void analyse_if_needed();
  void load_analysis(const std::filesystem::path& cache);
  void save_analysis(const std::filesystem::path& cache) const;
  /// Times `call`, which is the module's, and then downloads `result`.
  Picture picture_of(const auto& call, const auto& result);

  Stages stages_;
  host::Piece piece_ = host::new_piece();
  std::unique_ptr<unclip_levels> levels_;
  highlights_input input_;
  int analyses_ = 0;
};

}  // namespace editor
