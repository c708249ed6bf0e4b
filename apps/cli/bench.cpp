#include <algorithm>
#include <random>
#include <span>

#include "apps/cli/commands.h"
#include "apps/cli/console.h"
#include "apps/cli/profile.h"
#include "batch/batch.h"
#include "batch/inputs.h"
#include "batch/photograph/library.h"
#include "batch/stopwatch.h"
#include "batch/workers.h"
#include "files/dng/write_dng.h"
#include "files/raw/photograph.h"
#include "files/raw/read_raw.h"
#include "files/raw/simulated_sensor.h"

namespace unclip::cli {
namespace {

constexpr int runs = 5;                 // after one that compiles the kernels and makes the buffers
constexpr std::size_t least_batch = 8;  // files for each thread, so that its start and its end weigh little
constexpr int scene_width = 1800, scene_height = 1200;
constexpr batch::Settings another_look = {.strength = 1.5F, .flat_colour = 0.5F, .grain = 1};

files::Photograph built_in_scene() {
  return files::Photograph(files::expose({.width = scene_width, .height = scene_height}, files::sun_in_orange_sky).raw);
}

bool moves_pixels(std::string_view stage) { return stage.starts_with("upload") || stage == "download"; }

Profile profile_once(const batch::library::Device& device, const files::Photograph& photograph,
                     const batch::Settings& settings) {
  const files::Raw& raw = photograph.raw;
  files::Mosaic mosaic = files::subtract_black(raw);
  const batch::library::Analysis analysis(device, photograph, mosaic, settings, batch::library::Timing::each_stage);
  analysis.render(mosaic, settings);

  const unclip_report report = analysis.report();
  Profile profile = {.solver = report.solver, .counts = report};
  for (const auto& [name, seconds] : std::span(report.stages, report.stage_count)) {
    profile.stages.emplace_back(name, seconds);
    if (!moves_pixels(name)) profile.buffer_to_buffer += seconds;
  }

  mosaic = files::subtract_black(raw);
  analysis.render(mosaic, another_look);
  const unclip_report again = analysis.report();
  for (const auto& [name, seconds] : std::span(again.stages, again.stage_count)) {
    if (std::string_view(name) == "render") profile.render_again = seconds;
  }
  return profile;
}

Profile median_profile(const batch::library::Device& device, const files::Photograph& photograph,
                       const batch::Settings& settings) {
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

void profile_files(std::span<batch::Job> jobs, const CommandLine& line) {
  const batch::Options& options = line.options;
  const batch::library::Device device(options.device, options.threads, options.hides_double);
  for (batch::Job& job : jobs) {
    job.attempt([&] {
      const files::Photograph photograph =
          options.inputs.empty() ? built_in_scene() : files::read_photograph(job.input);
      const Profile profile = median_profile(device, photograph, options.settings);
      (line.json ? print_profile_json : print_profile)(job, device.name(), profile);
    });
  }
}

void remove_output(const batch::Job& job) { std::filesystem::remove(job.output); }

void copy_batch(std::vector<batch::Job> jobs, const batch::Options& options) {
  work_side_by_side(jobs, options, [](batch::Job& job, const batch::Turn& turn) {
    const files::Raw raw = files::read_raw(job.input, {}, turn.threads());
    write_dng(job.output, raw, files::subtract_black(raw, turn.threads()),
              files::scale_for_peak(raw, 0, files::Depth::integer_16), turn.threads());
    remove_output(job);
  });
}

void profile_batch(std::span<batch::Job> jobs, const CommandLine& line) {
  batch::Options options = line.options;
  options.format.sidecars.emplace();
  const auto stem = std::filesystem::temp_directory_path() / ("unclip-bench-" + std::to_string(std::random_device()()));
  int outputs = 0;
  const auto name_output = [&](batch::Job& job) {
    job.output = stem.string() + "-" + std::to_string(outputs++) + ".dng";
  };
  const batch::Listener discard = [](const batch::Job& job, const batch::Result&) { remove_output(job); };
  std::ranges::for_each(jobs, name_output);
  run_batch(jobs, options, discard);
  if (!none_failed(jobs)) return;

  std::vector<batch::Job> batch;
  while (batch.size() < least_batch * options.threads) {
    std::ranges::copy_if(jobs, std::back_inserter(batch),
                         [](const batch::Job& job) { return job.status == batch::Status::ok; });
  }
  std::ranges::for_each(batch, name_output);
  const auto files = static_cast<double>(batch.size());
  batch::Stopwatch stopwatch;
  copy_batch(batch, options);
  const double copying = stopwatch.lap() / files;
  run_batch(batch, options, discard);
  for (const batch::Job& job : batch) {
    if (job.status == batch::Status::failed) throw std::runtime_error(job.input.string() + ": " + job.reason);
  }
  (line.json ? print_batch_profile_json : print_batch_profile)(options.device, {stopwatch.lap() / files, copying});
}

std::vector<std::string> devices_to_measure(const batch::Options& options) {
  if (!options.device.empty()) return {options.device};
  std::vector<std::string> names;
  for (const unclip_device_info& info : batch::library::list_devices()) names.emplace_back(info.name);
  return names;
}

}  // namespace

bool bench(const CommandLine& line) {
  const batch::Options& options = line.options;
  std::vector<batch::Job> jobs = batch::find_inputs(options.inputs);
  if (options.inputs.empty()) jobs.push_back({"built-in scene"});
  for (const std::string& name : devices_to_measure(options)) {
    CommandLine on_device = line;
    on_device.options.device = name;
    (line.times_batch ? profile_batch : profile_files)(jobs, on_device);
  }
  for (const batch::Job& job : jobs) {
    if (job.status != batch::Status::ok) print_reason(job);
  }
  return none_failed(jobs);
}

}  // namespace unclip::cli
