#pragma once

#include "apps/cli/command_line.h"
#include "batch/report/report.h"
#include "batch/stopwatch.h"

namespace unclip::cli {

/// Tells of a batch as the options ask: a line for each input, a bar under them on a terminal, and a summary.
class Progress {
 public:
  Progress(std::span<const batch::Job> jobs, const CommandLine& line);

  void tell(const batch::Job& job, const batch::Result& result);
  void finish();

  /// Such as "3 rebuilt, 1 failed".
  std::string summary() const;

 private:
  void draw_bar() const;
  void erase_bar() const;

  const CommandLine& line_;
  std::size_t total_, told_ = 0;
  std::size_t to_work_on_ = 0, worked_on_ = 0;  // those that are done take no time, and so say nothing of the pace
  std::array<int, 3> counts_{};                 // by status
  bool has_bar_;
  batch::Stopwatch stopwatch_;
  double seconds_ = 0;
};

}  // namespace unclip::cli
