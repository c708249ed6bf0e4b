#pragma once

#include <string>

#include "batch/jobs.h"

namespace unclip::cli {

/// On standard output, at once, since a batch is often read through a pipe while it runs.
void print_line(const std::string& line);

/// One line on standard error, with the input's name and the reason, for a job that is skipped or has failed.
void print_reason(const batch::Job& job);

/// Throws std::runtime_error if anything that was printed on standard output has been lost.
void require_printed();

}  // namespace unclip::cli
