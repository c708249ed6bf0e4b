#include <algorithm>
#include <random>
#include <span>

#include "apps/cli/commands.h"
#include "apps/cli/profile.h"
#include "apps/cli/rebuild.h"
#include "batch/inputs.h"
#include "batch/overlap.h"
#include "batch/stopwatch.h"
#include "files/dng/write_dng.h"
#include "files/raw/photograph.h"
#include "files/raw/read_raw.h"
#include "files/raw/simulated_sensor.h"

namespace unclip {
namespace {

constexpr int runs = 5;                  // after one that compiles the kernels and makes the buffers
constexpr std::size_t least_batch = 16;  // files, so that its start and its end weigh little
constexpr int scene_width = 1800, scene_height = 1200;
constexpr Settings another_look = {.strength = 1.5F, .flat_colour = 0.5F, .grain = 1};

Photograph built_in_scene() {
  return with_levels(expose({.width = scene_width, .height = scene_height}, sun_in_orange_sky).raw);
}

bool moves_pixels(std::string_view stage) { return stage.starts_with("upload") || stage == "download"; }

Profile profile_once(const library::Device& device, const Photograph& photograph, const Settings& settings) {
  const auto& [raw, levels] = photograph;
  Mosaic mosaic = subtract_black(raw);
  const library::Analysis analysis(device, raw, levels, mosaic, settings, library::Timing::each_stage);
  analysis.render(mosaic, settings);

  const unclip_report report = analysis.report();
  Profile profile = {.solver = report.solver, .counts = report};
  for (const auto& [name, seconds] : std::span(report.stages, report.stage_count)) {
    profile.stages.emplace_back(name, seconds);
    if (!moves_pixels(name)) profile.buffer_to_buffer += seconds;
  }

  mosaic = subtract_black(raw);
  analysis.render(mosaic, another_look);
  const unclip_report again = analysis.report();
  for (const auto& [name, seconds] : std::span(again.stages, again.stage_count)) {
    if (std::string_view(name) == "render") profile.render_again = seconds;
  }
  return profile;
}

Profile median_profile(const library::Device& device, const Photograph& photograph, const Settings& settings) {
  Profile result = profile_once(device, photograph, settings);
  std::array<Profile, runs> warm;
  for (Profile& profile : warm) profile = profile_once(device, photograph, settings);

  const auto take_median = [&](auto figure) {
    std::ranges::sort(warm, {}, figure);
    std::invoke(figure, result) = std::invoke(figure, warm[runs / 2]);
  };
  for (std::size_t stage = 0; stage < result.stages.size(); ++stage) {
    take_median([stage](auto& profile) -> auto& { return profile.stages[stage].second; });
  }
  take_median(&Profile::buffer_to_buffer);
  take_median(&Profile::render_again);
  return result;
}

void profile_files(std::span<Job> jobs, const Options& options) {
  const library::Device device(options.device, options.threads, options.hides_double);
  for (Job& job : jobs) {
    job.attempt([&] {
      const Photograph photograph = options.inputs.empty() ? built_in_scene() : read_photograph(job.input);
      const Profile profile = median_profile(device, photograph, options.settings);
      (options.json ? print_profile_json : print_profile)(job, device.name(), profile);
    });
  }
}

void copy_batch(std::span<const Job> jobs, int threads) {
  struct Copy {
    const Job& job;
    Raw raw;
    Mosaic mosaic{};
  };
  overlap(
      jobs.size(),
      [&](std::size_t index) {
        return Copy{jobs[index], read_raw(jobs[index].input)};
      },
      [](Copy&) {}, [&](Copy& copy) { copy.mosaic = subtract_black(copy.raw, threads); },
      [&](Copy& copy) {
        write_dng(copy.job.output, copy.raw, copy.mosaic, choose_scale(copy.raw, 0, Depth::integer_16), threads);
        std::filesystem::remove(copy.job.output);
      });
}

void profile_batch(std::span<Job> jobs, const Options& options) {
  const std::string scratch = "unclip-bench-" + std::to_string(std::random_device()()) + ".dng";
  for (Job& job : jobs) job.output = std::filesystem::temp_directory_path() / scratch;
  const Listener discard = [](const Job& job, const auto&...) { std::filesystem::remove(job.output); };
  DeviceChoice devices(options);
  rebuild_batch(jobs, options, devices, discard);
  if (!none_failed(jobs)) return;

  std::vector<Job> batch;
  while (batch.size() < least_batch) {
    std::ranges::copy_if(jobs, std::back_inserter(batch), [](const Job& job) { return job.status == Status::ok; });
  }
  const auto files = static_cast<double>(batch.size());
  Stopwatch stopwatch;
  copy_batch(batch, options.threads);
  const double copying = stopwatch.lap() / files;
  rebuild_batch(batch, options, devices, [&](const Job& job, const Frame& frame) {
    if (job.status == Status::failed) throw std::runtime_error(job.input.string() + ": " + job.reason);
    discard(job, frame);
  });
  (options.json ? print_batch_profile_json : print_batch_profile)(options.device, {stopwatch.lap() / files, copying});
}

std::vector<std::string> devices_to_measure(const Options& options) {
  if (!options.device.empty()) return {options.device};
  std::vector<std::string> names;
  for (const unclip_device_info& info : library::list_devices()) names.emplace_back(info.name);
  return names;
}

}  // namespace

bool bench(const Options& options) {
  std::vector<Job> jobs = options.inputs.empty() ? std::vector<Job>{{"built-in scene"}} : find_inputs(options.inputs);
  for (const std::string& name : devices_to_measure(options)) {
    Options on_device = options;
    on_device.device = name;
    (options.times_batch ? profile_batch : profile_files)(jobs, on_device);
  }
  for (const Job& job : jobs) {
    if (job.status != Status::ok) print_reason(job);
  }
  return none_failed(jobs);
}

}  // namespace unclip
