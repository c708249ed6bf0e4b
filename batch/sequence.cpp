#include "batch/sequence.h"

#include <algorithm>
#include <tuple>

#include "batch/workers.h"
#include "files/raw/photograph.h"

namespace unclip::batch {
namespace {

constexpr float same_plateau = 0.03F;  // share by which the levels found on one plateau may differ

/// What the lock needs of one frame. Levels are in the file's own numbers.
struct Glimpse {
  std::tuple<std::string, Rectangle, float> sensor;
  std::array<std::optional<float>, 3> plateaus;  // at their feet, so that the levels alone say what is clipped
  files::Rgb tops, whites;
  bool is_bent;  // no single level describes its plateaus
  float headroom;
};

Glimpse glimpse_of(const files::Photograph& photograph, const Format& format) {
  const auto& [raw, levels] = photograph;
  Glimpse glimpse = {
      {raw.camera.unique_model, raw.visible, raw.white * raw.count_value}, {}, {}, {}, levels.shading.width() > 0,
      common_headroom(raw, photograph.reach(), format.scale.depth)};
  for (int colour = 0; const files::ClipLevel& level : levels.colours) {
    if (level.has_plateau) glimpse.plateaus.at(colour) = level.foot * raw.count_value;
    glimpse.tops.at(colour) = level.top * raw.count_value;
    glimpse.whites.at(colour) = std::max(raw.white_of(colour), level.top + 1) * raw.count_value;
    ++colour;
  }
  return glimpse;
}

/// Frames that saturate alike share the lowest of their levels. A change of ISO starts another group. A frame without
/// a plateau takes the highest group's level, unless it goes higher.
float locked_level(const std::vector<float>& sorted, std::optional<float> own, float white) {
  if (sorted.empty()) return white;
  float group = sorted.front();
  for (const float level : sorted) {
    if (own && level > *own) break;
    if (level > (1 + same_plateau) * group) group = level;
  }
  return group;
}

void lock_levels(std::span<Job> jobs, const std::vector<std::optional<Glimpse>>& glimpses) {
  std::array<std::vector<float>, 3> found;
  for (const std::optional<Glimpse>& glimpse : glimpses) {
    for (int colour = 0; glimpse && colour < 3; ++colour) {
      if (const std::optional<float> level = glimpse->plateaus[colour]) found[colour].push_back(*level);
    }
  }
  for (std::vector<float>& levels : found) std::ranges::sort(levels);
  for (std::size_t i = 0; i < jobs.size(); ++i) {
    const std::optional<Glimpse>& glimpse = glimpses[i];
    if (!glimpse || glimpse->is_bent) continue;
    files::Rgb& levels = jobs[i].locked_levels.emplace();
    for (int colour = 0; colour < 3; ++colour) {
      levels[colour] = locked_level(found[colour], glimpse->plateaus[colour], glimpse->whites[colour]);
      const bool goes_higher =
          !glimpse->plateaus[colour] && glimpse->tops[colour] > (1 + same_plateau) * levels[colour];
      if (goes_higher) levels[colour] = glimpse->whites[colour];
    }
  }
}

}  // namespace

void lock_sequence(std::span<Job> jobs, Options& options) {
  options.settings.keeps_rolloff = true;
  std::optional<float>& headroom = options.format.scale.headroom;
  const bool needs_headroom = options.format.is_dng() && !headroom;
  if (options.settings.clip_levels && !needs_headroom) return;

  std::vector<std::optional<Glimpse>> glimpses(jobs.size());
  // Given levels are those of every frame, so the first tells the headroom.
  const std::size_t wanted = options.settings.clip_levels ? std::min<std::size_t>(jobs.size(), 8) : jobs.size();
  work_side_by_side(jobs.first(wanted), options, [&](Job& job, const Turn& turn) {
    glimpses[&job - jobs.data()] =
        glimpse_of(files::read_photograph(job.input, options.settings.clip_levels, {}, turn.threads()), options.format);
  });
  const auto first = std::ranges::find_if(glimpses, [](const auto& glimpse) { return glimpse.has_value(); });
  for (std::size_t i = 0; i < jobs.size(); ++i) {
    std::optional<Glimpse>& glimpse = glimpses[i];
    if (!glimpse) continue;
    if (glimpse->sensor != first->value().sensor) {
      jobs[i].attempt(
          [] { throw std::runtime_error("its camera, size or white level differs from the sequence's first frame"); });
      glimpse.reset();
    } else if (needs_headroom) {
      headroom = std::max(headroom.value_or(0), glimpse->headroom);
    }
  }
  if (!options.settings.clip_levels) lock_levels(jobs, glimpses);
}

}  // namespace unclip::batch
