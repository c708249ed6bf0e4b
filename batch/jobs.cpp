#include "batch/jobs.h"

#include <algorithm>

namespace unclip::batch {

std::string cause_of(const std::exception& error) {
  return dynamic_cast<const std::bad_alloc*>(&error) != nullptr ? "out of memory" : error.what();
}

void Job::attempt(const std::function<void()>& work) {
  if (status != Status::ok) return;
  try {
    work();
  } catch (const std::exception& error) {
    status = Status::failed;
    reason = cause_of(error);
  }
}

void Job::skip(const std::string& why) {
  if (status != Status::ok) return;
  status = Status::skipped;
  reason = why;
}

bool none_failed(std::span<const Job> jobs) { return std::ranges::count(jobs, Status::failed, &Job::status) == 0; }

std::filesystem::path resolved(const std::filesystem::path& path) {
  std::error_code error;
  std::filesystem::path canonical = std::filesystem::weakly_canonical(std::filesystem::absolute(path, error), error);
  if (error) return path;
  return canonical.has_filename() ? canonical : canonical.parent_path();
}

}  // namespace unclip::batch
