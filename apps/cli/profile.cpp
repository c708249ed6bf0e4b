#include "apps/cli/profile.h"

#include <fmt/format.h>

#include "apps/cli/console.h"
#include "batch/report/json.h"

namespace unclip::cli {

void print_profile(const batch::Job& job, const std::string& device, const Profile& profile) {
  const auto print_time = [](const std::string& name, double seconds) {
    print_line(fmt::format("  {:32}{:9.2f} ms", name, 1000 * seconds));
  };
  const auto megabytes = [](std::uint64_t bytes) { return static_cast<double>(bytes) / 1e6; };
  const unclip_report& counts = profile.counts;
  print_line(fmt::format("{} on {}", job.input.string(), device));
  for (const auto& [name, seconds] : profile.stages) print_time(name, seconds);
  print_time("device buffer to device buffer", profile.buffer_to_buffer);
  print_time("render again", profile.render_again);
  print_line(fmt::format("  unknowns: {} of colour, {} of the dome; solver: {}", counts.chroma_unknowns,
                         counts.dome_unknowns, profile.solver));
  print_line(fmt::format("  analysis: {} launches, {:.1f} MB up, {:.1f} MB down, {:.1f} MB of buffers at the peak",
                         counts.launches, megabytes(counts.uploaded_bytes), megabytes(counts.downloaded_bytes),
                         megabytes(counts.peak_device_bytes)));
  print_line(fmt::format("  render: {:.1f} MB down", megabytes(counts.render_downloaded_bytes)));
}

void print_profile_json(const batch::Job& job, const std::string& device, const Profile& profile) {
  batch::Json stages;
  for (const auto& [name, seconds] : profile.stages) stages[name] = seconds;
  const unclip_report& counts = profile.counts;
  print_line(batch::one_line({
      {"input", job.input.string()},
      {"device", device},
      {"solver", profile.solver},
      {"stages", stages},
      {"buffer_to_buffer", profile.buffer_to_buffer},
      {"render_again", profile.render_again},
      {"chroma_unknowns", counts.chroma_unknowns},
      {"dome_unknowns", counts.dome_unknowns},
      {"launches", counts.launches},
      {"uploaded_bytes", counts.uploaded_bytes},
      {"downloaded_bytes", counts.downloaded_bytes},
      {"peak_device_bytes", counts.peak_device_bytes},
      {"render_downloaded_bytes", counts.render_downloaded_bytes},
  }));
}

void print_batch_profile(const std::string& device, const BatchProfile& profile) {
  print_line(fmt::format(
      "batch on {}: {:.1f} ms a file, and {:.1f} ms for decoding and writing alone: {:.0f}% of that rate", device,
      1000 * profile.rebuilding, 1000 * profile.copying, 100 * profile.copying / profile.rebuilding));
}

void print_batch_profile_json(const std::string& device, const BatchProfile& profile) {
  print_line(batch::one_line({{"device", device}, {"rebuilding", profile.rebuilding}, {"copying", profile.copying}}));
}

}  // namespace unclip::cli
