#include "pipeline/analysis.h"

#include <future>

#include "pipeline/stages/chroma.h"
#include "pipeline/stages/dome.h"
#include "pipeline/stages/response.h"
#include "pipeline/stages/survey.h"

namespace unclip::pipeline {
namespace {

std::string name_routes(const Field& chroma, const Field& dome) {
  return dome.shape.count == 0 || dome.route == chroma.route ? chroma.route : chroma.route + ", " + dome.route;
}

}  // namespace

Analysis analyse(Device& device, const Sensor& sensor, const DevicePlane& readings, const AnalysisOptions& options,
                 StageClock& clock) {
  DeviceMosaic mosaic(device, sensor, readings);
  const ClipMap clipped = find_clipped(device, mosaic);
  clock.finish("find clipped");
  if (clipped.empty()) return {mosaic.frame, std::move(mosaic.filter), clipped.shares};

  if (readings.channels > 1) mosaic.sample_pixels(device);
  const Survey survey = survey_sensor(device, mosaic);
  mosaic.frame.noise = noise_of(survey);
  const Outlook outlook = outlook_of(survey);
  const auto rolloff = options.corrects_rolloff ? find_rolloff(survey, mosaic.frame.clip) : std::nullopt;
  if (rolloff) straighten(device, *rolloff, mosaic);
  clock.finish("survey");

  const Route route = choose_route(device.info(), options.method);
  const FieldPlan chroma_plan = plan_chroma(clipped, route, device.threads());
  clock.finish("plan colour");
  // A GPU solves for the colour while this thread, whose team of helpers is awake, plans the dome.
  const std::launch when = device.info().is_gpu ? std::launch::async : std::launch::deferred;
  std::future<Field> solving = std::async(when, [&, account = MemoryAccount::current()] {
    const OpenAccount open(account);
    return solve_chroma(device, mosaic, chroma_plan, outlook);
  });
  const DomePlan dome_plan = plan_dome(clipped, route, device.threads());
  clock.finish("plan dome");

  Field chroma = solving.get();
  clock.finish("solve colour");
  const Field dome = solve_dome(device, mosaic, chroma, dome_plan, outlook);
  clock.finish("solve dome");

  Brightness brightness = guide_brightness(device, mosaic, clipped, chroma, dome);
  clock.finish("guide");
  std::string routes = name_routes(chroma, dome);
  return {mosaic.frame,      std::move(mosaic.filter), clipped.shares, rolloff,
          std::move(chroma), std::move(brightness),    dome.unknowns,  std::move(routes)};
}

}  // namespace unclip::pipeline
