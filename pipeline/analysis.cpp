#include "pipeline/analysis.h"

#include <cmath>
#include <future>

#include "kernels/runtime/cpu/parallel.h"
#include "pipeline/stages/chroma.h"
#include "pipeline/stages/dome.h"
#include "pipeline/stages/response.h"
#include "pipeline/stages/survey.h"

namespace unclip::pipeline {
namespace {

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

  // The dome's parts that take one thread each are made alongside the colour's plan, on cores that the team leaves.
  const Route route = choose_route(device, options.method);
  const int planners = device.info().is_gpu ? device.threads() : team_beside_others(device.threads());
  const bool is_alongside = device.info().is_gpu || planners < device.threads();
  auto dome_layout = start(is_alongside, [&] { return lay_out_dome(clipped); });
  auto measuring = start(is_alongside, [&] { return measure_depths(clipped); });
  const FieldPlan chroma_plan = plan_chroma(clipped, route, planners);
  FieldSolver chroma_solver(device, chroma_plan);
  clock.finish_on_host("plan colour");
  // A GPU solves for the colour while this thread, whose team is awake, plans the dome.
  auto solving = start(device.info().is_gpu, [&] { return solve_chroma(chroma_solver, mosaic, outlook); });
  const FieldPlan dome_plan(dome_layout.get(), route, planners);
  clock.finish_on_host("plan dome");

  Field chroma = solving.get();
  FieldSolver dome_solver(device, dome_plan);  // which goes up during the colour's last kernels
  const HostArray<float> host_depths = measuring.get();
  const auto depths = Buffer<float>::borrow(device, host_depths);
  clock.finish("solve colour");
  const Field dome = solve_dome(dome_solver, mosaic, chroma, depths, outlook);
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
