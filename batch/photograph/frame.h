#pragma once

#include "apps/cli/options.h"
#include "batch/photograph/library.h"
#include "batch/report/page.h"
#include "batch/report/report.h"

namespace unclip {

/// One file on its way through a batch. Each step throws what goes wrong with it.
class Frame {
 public:
  /// `picture_side` is that of the pictures for the report, or 0 for none. `options` must outlive it.
  Frame(const Options& options, int picture_side) : options_(options), picture_side_(picture_side) {}

  void read(const std::filesystem::path& input);
  void find_levels();

  /// After a failure of another device, does it again on `cpu`, and notes that among the warnings.
  void reconstruct(const library::Device& device, const library::Device& cpu);

  /// The output comes last, so that one which is there has all that goes with it.
  void write(const std::filesystem::path& output);

  double values() const { return static_cast<double>(raw_.counts.values().size()); }

  Result result;
  std::optional<Pictures> pictures;

 private:
  void reconstruct_on(const library::Device& device);
  void render(const library::Analysis& analysis);
  float peak_to_hold(const unclip_report& report) const;
  void draw(const Plane<float>& clipped_channels);

  const Options& options_;
  int picture_side_;
  Raw raw_;
  Mosaic mosaic_;
  Picture mask_;
};

}  // namespace unclip
