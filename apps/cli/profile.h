#pragma once

#include <string>
#include <vector>

#include "batch/jobs.h"
#include "plugin/include/unclip.h"

namespace unclip::cli {

/// What one reconstruction takes on a warm device. Times are in seconds.
struct Profile {
  std::string solver;
  unclip_report counts{};  ///< of the analysis and its first render; its pointers are stale
  std::vector<std::pair<std::string, double>> stages{};
  double buffer_to_buffer = 0;  ///< all stages but those that move pixels between the host and the device
  double render_again = 0;      ///< with another look, and likewise without moving pixels
};

/// What a batch takes in seconds a file.
struct BatchProfile {
  double rebuilding, copying;  ///< the latter decodes and writes, side by side too, and does nothing else
};

void print_profile(const batch::Job& job, const std::string& device, const Profile& profile);
void print_profile_json(const batch::Job& job, const std::string& device, const Profile& profile);
void print_batch_profile(const std::string& device, const BatchProfile& profile);
void print_batch_profile_json(const std::string& device, const BatchProfile& profile);

}  // namespace unclip::cli
