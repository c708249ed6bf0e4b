#pragma once

#include <array>
#include <optional>
#include <string>

#include "pipeline/field/route.h"
#include "pipeline/stage_clock.h"
#include "pipeline/stages/guide.h"

namespace unclip::pipeline {

struct AnalysisOptions {
  Method method = Method::automatic;
  bool corrects_rolloff = true;
};

/// What a frame's clipped photosites should have read. It no longer needs the frame.
struct Analysis {
  Sensor sensor;  ///< as it was analysed
  Frame frame;    ///< with the roll-off undone
  Buffer<int> filter;
  std::array<double, 3> clipped_shares;
  std::optional<Response> rolloff = {};
  Field chroma = {};
  Brightness brightness = {};
  int dome_unknowns = 0;
  std::string route = "none";
};

/// The most that `analyse` tells its clock of.
inline constexpr int analysis_stages = 7;

Analysis analyse(Device& device, const Sensor& sensor, const DevicePlane& readings, const AnalysisOptions& options,
                 StageClock& clock);

/// Makes the analysis render the same frame after each colour has been multiplied, so that it has the clip levels of
/// `now`. Flat colour then tends to the neutral of `now`.
void rebalance(Analysis& analysis, const Sensor& now);

}  // namespace unclip::pipeline
