#include "apps/cli/progress.h"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>

#include "apps/cli/console.h"

namespace unclip::cli {

Progress::Progress(std::span<const batch::Job> jobs, const CommandLine& line)
    : line_(line),
      total_(jobs.size()),
      to_work_on_(std::ranges::count(jobs, batch::Status::ok, &batch::Job::status)),
      has_bar_(!line.quiet && isatty(STDERR_FILENO) == 1) {
  draw_bar();
}

void Progress::tell(const batch::Job& job, const batch::Result& result) {
  erase_bar();
  if (job.status == batch::Status::failed) print_reason(job);
  if (line_.json) {
    print_line(batch::json_report(job, result));
  } else if (line_.quiet) {
    for (const std::string& warning : result.warnings)
      fmt::print(stderr, "unclip: {}: {}\n", job.input.string(), warning);
  } else if (job.status != batch::Status::failed) {
    print_line(batch::text_report(job, result));
  }
  ++counts_.at(static_cast<int>(job.status));
  ++told_;
  worked_on_ += result.seconds.read > 0;
  seconds_ += stopwatch_.lap();
  draw_bar();
}

void Progress::finish() {
  erase_bar();
  if (line_.quiet || (line_.json && !has_bar_)) return;
  const std::string text = fmt::format("{} in {:.1f} s", summary(), seconds_);
  line_.json ? fmt::print(stderr, "{}\n", text) : print_line(text);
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

}  // namespace unclip::cli
