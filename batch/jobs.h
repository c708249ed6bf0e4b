#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <span>
#include <string>

#include "files/colour.h"

namespace unclip::batch {

enum class Status { ok, skipped, failed };

/// One input and where its result goes. It is `ok` until something skips it or fails it.
struct Job {
  std::filesystem::path input;
  std::filesystem::path subfolder{};  ///< of the input, within the folder that was named
  std::filesystem::path output{};
  std::optional<files::Rgb> locked_levels{};  ///< the clip levels that its sequence gives it
  Status status = Status::ok;
  std::string reason{};  ///< why it is skipped or has failed

  /// Does `work` unless the job is skipped or has failed. Whatever it throws fails this job alone.
  void attempt(const std::function<void()>& work);
  /// Unless it is skipped or has failed already.
  void skip(const std::string& why);
};

std::string cause_of(const std::exception& error);
bool none_failed(std::span<const Job> jobs);

/// The same for every way to name one file. A path that cannot be resolved will fail when it is used.
std::filesystem::path resolved(const std::filesystem::path& path);

}  // namespace unclip::batch
