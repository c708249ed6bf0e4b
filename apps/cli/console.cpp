#include "apps/cli/console.h"

#include <fmt/format.h>

#include <atomic>
#include <cerrno>
#include <cstdio>
#include <system_error>

namespace unclip::cli {
namespace {

std::atomic<int> printing_error = 0;

}  // namespace

void print_line(const std::string& line) {
  if (std::puts(line.c_str()) < 0 || std::fflush(stdout) != 0) printing_error = errno;
}

void print_reason(const batch::Job& job) {
  std::fputs(fmt::format("unclip: {}: {}{}\n", job.input.string(),
                         job.status == batch::Status::skipped ? "skipped: " : "", job.reason)
                 .c_str(),
             stderr);
}

void require_printed() {
  if (std::fflush(stdout) != 0) printing_error = errno;
  if (printing_error != 0)
    throw std::system_error(printing_error, std::generic_category(), "cannot write the report to standard output");
}

}  // namespace unclip::cli
