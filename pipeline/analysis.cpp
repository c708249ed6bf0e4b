#include "pipeline/analysis.h"

#include <cmath>
#include <future>

#include "pipeline/stages/chroma.h"
#include "pipeline/stages/dome.h"
#include "pipeline/stages/response.h"
#include "pipeline/stages/survey.h"

namespace unclip::pipeline {
namespace {

// A team's threads wait for one another, so a team that shares its cores with the work alongside is slower than a
// smaller one.
constexpr int spare_threads = 2, least_threads_to_spare_some = 8;

std::string name_routes(const Field& chroma, const Field& dome) {
  return dome.shape.count == 0 || dome.route == chroma.route ? chroma.route : chroma.route + ", " + dome.route;
}

/// Does `work` on a thread of its own, or else when its result is asked for.
auto start(bool is_alongside, auto work) {
  return std::async(is_alongside ? std::launch::async : std::launch::deferred,
                    [work, account = MemoryAccount::current()] {
                      const OpenAccount open(account);
                      return work();
                    });
}

}  // namespace

Analysis analyse(Device& device, const Sensor& sensor, const DevicePlane& readings, const AnalysisOptions& options,
                 StageClock& clock) {
  DeviceMosaic mosaic(device, sensor, readings);
  const ClipMap clipped = find_clipped(device, mosaic);
  clock.finish("find clipped");
  if (clipped.empty()) return {sensor, mosaic.frame, std::move(mosaic.filter), clipped.shares};

  if (readings.channels > 1) mosaic.sample_pixels(device);
  const Survey survey = survey_sensor(device, mosaic);
  mosaic.frame.noise = noise_of(survey);
  const Outlook outlook = outlook_of(survey);
  const auto rolloff = options.corrects_rolloff ? find_rolloff(survey, mosaic.frame.clip) : std::nullopt;
  if (rolloff) straighten(device, *rolloff, mosaic);
  clock.finish("survey");

  const Route route = choose_route(device, options.method);
  const bool spares_threads = device.threads() >= least_threads_to_spare_some;
  const int planners = device.threads() - (spares_threads ? spare_threads : 0);
  auto dome_layout = start(spares_threads, [&] { return lay_out_dome(clipped); });
  const FieldPlan chroma_plan = plan_chroma(clipped, route, planners);
  clock.finish("plan colour");
  // A GPU solves for the colour while this thread, whose team of helpers is awake, plans the dome.
  auto solving = start(device.info().is_gpu, [&] { return solve_chroma(device, mosaic, chroma_plan, outlook); });
  const DomePlan dome_plan = plan_dome(dome_layout.get(), route, planners);
  clock.finish("plan dome");

  Field chroma = solving.get();
  clock.finish("solve colour");
  const Field dome = solve_dome(device, mosaic, chroma, dome_plan, outlook);
  clock.finish("solve dome");

  Brightness brightness = guide_brightness(device, mosaic, clipped, chroma, dome);
  clock.finish("guide");
  std::string routes = name_routes(chroma, dome);
  return {sensor,           mosaic.frame,      std::move(mosaic.filter), clipped.shares,
          rolloff,          std::move(chroma), std::move(brightness),    dome.unknowns,
          std::move(routes)};
}

void rebalance(Analysis& analysis, const Sensor& now) {
  const Sensor& then = analysis.sensor;
  const auto factor = [&](int colour) { return now.clip[colour] / then.clip[colour]; };
  const auto white = [&](int colour) {
    return std::log(now.neutral[colour] / (then.neutral[colour] * factor(colour)));
  };
  Frame frame = describe_frame(then, analysis.frame.width, analysis.frame.height, analysis.frame.stride);
  frame.noise = analysis.frame.noise;
  frame.clip = {now.clip[0], now.clip[1], now.clip[2]};
  frame.gain = {frame.gain.red / factor(0), frame.gain.green / factor(1), frame.gain.blue / factor(2)};
  frame.white = {white(0), white(1), white(2)};
  if (analysis.rolloff) {
    analysis.rolloff->clip = frame.clip;
    straighten(*analysis.rolloff, frame);
  }
  analysis.frame = frame;
}

}  // namespace unclip::pipeline
