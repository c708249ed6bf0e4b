#include <fmt/format.h>

#include <algorithm>
#include <span>

#include "apps/cli/commands.h"
#include "apps/cli/console.h"
#include "batch/inputs.h"
#include "batch/outputs/names.h"
#include "batch/photograph/library.h"
#include "batch/report/report.h"
#include "batch/stopwatch.h"
#include "files/develop/thumbnail.h"
#include "files/develop/upright.h"
#include "files/raw/difference.h"
#include "files/raw/photograph.h"

namespace unclip::cli {
namespace {

/// One device's reconstruction of a frame.
struct Run {
  std::string device;
  files::Mosaic mosaic;
  std::string solver{};
  std::vector<std::pair<std::string, double>> seconds{};  // of each stage, in order
};

Run run_on(const batch::library::Device& device, const files::Photograph& photograph, const batch::Settings& settings) {
  Run run = {device.name(), files::subtract_black(photograph.raw)};
  batch::Stopwatch stopwatch;
  const batch::library::Analysis analysis(device, photograph, run.mosaic, settings, batch::library::Timing::each_stage);
  analysis.render(run.mosaic, settings);
  const double total = stopwatch.lap();
  const unclip_report report = analysis.report();
  run.solver = report.solver;
  for (const unclip_stage& stage : std::span(report.stages, report.stage_count)) {
    run.seconds.emplace_back(stage.name, stage.seconds);
  }
  run.seconds.emplace_back("total", total);
  return run;
}

std::string times_of(const Run& run) {
  std::string stages;
  for (const auto& [stage, seconds] : run.seconds) {
    stages += fmt::format("{}{} {:.1f}", stages.empty() ? "" : ", ", stage, 1000 * seconds);
  }
  return fmt::format("{} ms; solver: {}", stages, run.solver);
}

using Row = std::vector<std::string>;

/// What a page and the closing table show of one input.
struct Findings {
  int picture_side = 0;  // 0 for no page
  batch::Card card{};
  Row row = {"failed", "", "", "", ""};
};

Row row_of(const files::Difference& difference, const Run& reference, const Run& other) {
  return {difference.beyond_tolerance == 0 ? "agree" : "DIFFER", fmt::format("{:.3g}", difference.largest),
          fmt::format("{:.3g}", difference.mean), fmt::format("{:.1f}", 1000 * reference.seconds.back().second),
          fmt::format("{:.1f}", 1000 * other.seconds.back().second)};
}

/// The name comes last, since its length varies most.
void print_table(const std::vector<Row>& rows) {
  print_line("");
  for (const Row& row : rows)
    print_line(fmt::format("{:7}{:>10}{:>10}{:>10}{:>11}  {}", row[0], row[1], row[2], row[3], row[4], row[5]));
}

void compare_file(const batch::library::Device& cpu, const batch::library::Device& opencl, const batch::Job& job,
                  const batch::Options& options, Findings& findings) {
  const batch::Settings& settings = options.settings;
  const files::Photograph photograph = files::read_photograph(job.input, settings.clip_levels, {}, options.threads);
  const files::Raw& raw = photograph.raw;
  batch::Settings usual = settings;  // the CPU stays the reference for any route
  usual.solver = UNCLIP_SOLVER_AUTO;
  const Run reference = run_on(cpu, photograph, usual), other = run_on(opencl, photograph, settings);
  const files::Difference difference = files::measure_difference(reference.mosaic, other.mosaic);
  findings.row = row_of(difference, reference, other);

  const std::string verdict =
      fmt::format("largest difference {:.3g} counts, mean {:.3g}: {} the tolerance", difference.largest,
                  difference.mean, difference.beyond_tolerance == 0 ? "within" : "BEYOND");
  fmt::print("{}: {}\n", job.input.string(), verdict);
  for (const Run* run : {&reference, &other}) fmt::print("  {:9} {}\n", run->device, times_of(*run));
  std::fflush(stdout);
  const auto draw = [&](int block) {
    return files::upright(files::draw_difference(reference.mosaic, other.mosaic, raw.channels, block),
                          raw.camera.orientation);
  };
  if (!job.output.empty()) files::write_picture(job.output, draw(1));
  if (const int side = findings.picture_side; side > 0) {
    batch::Card& card = findings.card;
    card.rank = difference.largest;
    card.facts = {{"Result", verdict}, {reference.device, times_of(reference)}, {other.device, times_of(other)}};
    card.pictures = batch::encode_pictures(thumbnail(raw, reference.mosaic, side, options.threads),
                                           thumbnail(raw, other.mosaic, side, options.threads), raw.camera.orientation,
                                           draw(files::thumbnail_block(raw, side / 2)));
  }
  if (difference.beyond_tolerance > 0) {
    throw std::runtime_error(fmt::format("{} and {} differ by more than 0.1% plus one count at {} of the photosites",
                                         reference.device, other.device, difference.beyond_tolerance));
  }
}

}  // namespace

bool compare(const batch::Options& options) {
  std::vector<batch::Job> jobs = batch::find_inputs(options.inputs);
  if (!options.output.empty()) batch::assign_folder(jobs, options.output, ".png");
  protect_inputs(jobs);
  const batch::library::Device cpu("cpu", options.threads),
      opencl(options.device, options.threads, options.hides_double);

  std::optional<batch::Page> page;
  if (!options.report.empty())
    page.emplace(
        options.report,
        batch::Page::Captions{"CPU", "OpenCL", "Difference: black for none, grey within the tolerance, red beyond"});
  std::vector<Row> table = {{"result", "largest", "mean", "CPU ms", "OpenCL ms", "input"}};
  for (batch::Job& job : jobs) {
    Findings findings = {page ? batch::PictureSizes::for_cards(jobs.size()).whole : 0};
    job.attempt([&] { compare_file(cpu, opencl, job, options, findings); });
    if (job.status != batch::Status::ok) print_reason(job);
    if (job.status == batch::Status::skipped) findings.row.front() = "skipped";
    if (page) page->add(job, findings.card);
    table.emplace_back(findings.row).push_back(job.input.string());
  }
  print_table(table);
  if (page)
    page->finish(
        fmt::format("{} of {} agree on the CPU and {}",
                    std::ranges::count(jobs, batch::Status::ok, &batch::Job::status), jobs.size(), opencl.name()),
        table);
  return none_failed(jobs);
}

}  // namespace unclip::cli
