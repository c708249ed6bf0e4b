#include "apps/cli/progress.h"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>

namespace unclip {

Progress::Progress(std::span<const Job> jobs, const Options& options)
    : options_(options),
      total_(jobs.size()),
      to_work_on_(std::ranges::count(jobs, Status::ok, &Job::status)),
      has_bar_(!options.quiet && isatty(STDERR_FILENO) == 1) {
  draw_bar();
}

void Progress::tell(const Job& job, const Result& result) {
  erase_bar();
  if (job.status == Status::failed) print_reason(job);
  if (options_.json) {
    print_line(json_report(job, result));
  } else if (options_.quiet) {
    for (const std::string& warning : result.warnings)
      fmt::print(stderr, "unclip: {}: {}\n", job.input.string(), warning);
  } else if (job.status != Status::failed) {
    print_result(job, result);
  }
  ++counts_.at(static_cast<int>(job.status));
  ++told_;
  worked_on_ += result.seconds.read > 0;
  seconds_ += stopwatch_.lap();
  draw_bar();
}

void Progress::finish() {
  erase_bar();
  if (options_.quiet || (options_.json && !has_bar_)) return;
  fmt::print(options_.json ? stderr : stdout, "{} in {:.1f} s\n", summary(), seconds_);
}

std::string Progress::summary() const {
  const auto [rebuilt, skipped, failed] = counts_;
  return fmt::format("{} rebuilt, {} skipped, {} failed", rebuilt, skipped, failed);
}

void Progress::draw_bar() const {
  if (!has_bar_) return;
  constexpr std::size_t width = 30;
  std::string left;
  if (worked_on_ > 0) {
    const long seconds = std::lround(seconds_ / worked_on_ * std::min(to_work_on_ - worked_on_, total_ - told_));
    left = fmt::format(", {}:{:02} left", seconds / 60, seconds % 60);
  }
  fmt::print(stderr, "[{:<{}}] {} of {}{}", std::string(width * told_ / std::max<std::size_t>(total_, 1), '#'), width,
             told_, total_, left);
}

void Progress::erase_bar() const {
  if (has_bar_) std::fputs("\r\x1B[K", stderr);
}

}  // namespace unclip
