#include <fmt/format.h>

#include "apps/cli/commands.h"
#include "apps/cli/console.h"
#include "batch/inputs.h"
#include "batch/photograph/evaluation.h"
#include "batch/report/json.h"
#include "batch/report/page.h"
#include "files/develop/thumbnail.h"
#include "files/develop/upright.h"
#include "files/finish/finish.h"

namespace unclip::cli {
namespace {

constexpr std::array clipped_shares = {0.04, 0.15, 0.35};

batch::Facts facts_of_trial(const batch::Trial& trial, double share) {
  const auto describe = [](const batch::Errors& errors) {
    return fmt::format("brightness {:.3f} stops, hue {:5.2f} degrees, tint {:.3f} stops", errors.stops, errors.hue,
                       errors.tint);
  };
  return {
      {"clipped", fmt::format("{:.0f}% of the photosites, from {:.0f} counts above black", 100 * share, trial.level)},
      {"left clipped", describe(trial.of_clipped)},
      {"neutral fill", describe(trial.of_neutral_fill)},
      {"unclip", describe(trial.of_rebuilt)}};
}

std::string json_of_trial(const batch::Job& job, const batch::Trial& trial, double share) {
  const auto object = [](const batch::Errors& errors) {
    return batch::Json{{"stops", errors.stops}, {"hue", errors.hue}, {"tint", errors.tint}};
  };
  return batch::one_line({{"input", job.input.string()},
                          {"share", share},
                          {"left_clipped", object(trial.of_clipped)},
                          {"neutral_fill", object(trial.of_neutral_fill)},
                          {"unclip", object(trial.of_rebuilt)}});
}

/// Exposed so that the trial's level is white.
batch::Pictures pictures_of_trial(const files::Raw& raw, const files::Mosaic& truth, const batch::Trial& trial,
                                  int side, int threads) {
  const auto view = [&](const files::Mosaic& mosaic, int longest_side) {
    files::Light light = files::thumbnail(raw, mosaic, longest_side, threads);
    const float gain = raw.span() / trial.level / std::exp2(raw.camera.baseline_exposure);
    for (files::Rgb& pixel : light.values()) pixel = {gain * pixel[0], gain * pixel[1], gain * pixel[2]};
    return light;
  };
  const files::Light small = view(trial.clipped, side / 2);
  const files::Picture clipped =
      files::finish(small, choose_tone(raw, small, {.mode = files::ToneMode::plain}), threads);
  return batch::encode_pictures(view(truth, side), view(trial.rebuilt, side), raw.camera.orientation,
                                files::upright(clipped, raw.camera.orientation));
}

void evaluate_file(const batch::library::Device& device, const batch::Job& job, const CommandLine& line,
                   batch::Page* page, int picture_side) {
  const batch::Options& options = line.options;
  const files::Photograph photograph =
      files::read_photograph(job.input, options.settings.clip_levels, {}, options.threads);
  const files::Mosaic truth = files::subtract_black(photograph.raw, options.threads);
  bool has_trial = false;
  for (const double share : clipped_shares) {
    const std::optional<batch::Trial> trial = batch::run_trial(device, photograph, truth, share, options.settings);
    if (!trial) continue;
    has_trial = true;
    const batch::Facts facts = facts_of_trial(*trial, share);
    std::string text = job.input.string();
    for (const auto& [name, value] : facts) text += fmt::format("\n  {:13} {}", name, value);
    print_line(line.json ? json_of_trial(job, *trial, share) : text);
    if (page != nullptr)
      page->add(job, {facts, pictures_of_trial(photograph.raw, truth, *trial, picture_side, options.threads)});
  }
  if (!has_trial)
    throw std::runtime_error("it is too dark, or too much of it is clipped already, to serve as the truth");
}

}  // namespace

bool evaluate(const CommandLine& line) {
  const batch::Options& options = line.options;
  std::vector<batch::Job> jobs = batch::find_inputs(options.inputs);
  const batch::library::Device device(options.device, options.threads, options.hides_double);
  std::optional<batch::Page> page;
  if (!options.report.empty())
    page.emplace(options.report, batch::Page::Captions{"The truth", "Rebuilt", "As clipped"});
  const int picture_side = batch::PictureSizes::for_cards(jobs.size() * clipped_shares.size()).whole;
  for (batch::Job& job : jobs) {
    job.attempt([&] { evaluate_file(device, job, line, page ? &*page : nullptr, picture_side); });
    if (job.status == batch::Status::ok) continue;
    print_reason(job);
    if (page) page->add(job, {});
  }
  if (page) page->finish("Each photograph is clipped lower than its sensor did, and rebuilt");
  return none_failed(jobs);
}

}  // namespace unclip::cli
