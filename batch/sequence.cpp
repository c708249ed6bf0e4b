#include "batch/sequence.h"

#include <algorithm>
#include <tuple>

#include "batch/memory.h"
#include "files/raw/levels/levels.h"

namespace unclip {
namespace {

constexpr float sequence_headroom = 3;  // stops: the most that a 16-bit file is given

using Sensor = std::tuple<std::string, Rectangle, float>;

Sensor sensor_of(const Raw& raw) {
  return {raw.camera.unique_model, raw.visible, static_cast<float>(raw.white) * raw.count_value};
}

/// For each colour, the levels of the frames in which it has a plateau.
struct Plateaus {
  std::optional<Sensor> sensor;
  std::array<std::vector<float>, 3> levels;

  void add(const Raw& raw) {
    if (!sensor) sensor = sensor_of(raw);
    if (sensor != sensor_of(raw))
      throw std::runtime_error("its camera, size or white level differs from the sequence's first frame");
    for (int colour = 0; const Level& level : find_levels(raw)) {
      if (level.has_plateau) levels[colour].push_back(level.count * raw.count_value);
      ++colour;
    }
  }

  float median_or_white(int colour) {
    std::ranges::sort(levels[colour]);
    return levels[colour].empty() ? std::get<float>(*sensor) : levels[colour][(levels[colour].size() - 1) / 2];
  }
};

}  // namespace

void lock_sequence(std::span<Job> jobs, Options& options) {
  bool clips = true;
  if (!options.settings.clip_levels) {
    Plateaus plateaus;
    for (Job& job : jobs) job.attempt([&] { plateaus.add(read_within_budget(job.input, options)); });
    if (!plateaus.sensor) return;
    options.settings.clip_levels = {plateaus.median_or_white(0), plateaus.median_or_white(1),
                                    plateaus.median_or_white(2)};
    clips = !std::ranges::all_of(plateaus.levels, &std::vector<float>::empty);
  }
  options.settings.keeps_rolloff = true;
  if (options.format.is_dng() && !options.format.headroom) options.format.headroom = clips ? sequence_headroom : 0;
}

}  // namespace unclip
