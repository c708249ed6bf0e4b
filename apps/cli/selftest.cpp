#include <fmt/format.h>

#include <optional>

#include "apps/cli/commands.h"
#include "batch/photograph/library.h"
#include "files/raw/difference.h"
#include "files/raw/simulated_sensor.h"

namespace unclip::cli {
namespace {

constexpr double most_error_left = 0.5;  // of the clipped frame's

struct Trial {
  files::Exposure exposure;
  std::optional<files::Mosaic> reference{};  // the first result that passed: the CPU's
};

Trial trial_for(const Plane<std::uint8_t>& filter) {
  return {files::expose({.filter = filter}, files::sun_in_orange_sky)};
}

/// Throws what is wrong with the device's result.
void check(const batch::library::Device& device, Trial& trial) {
  const auto& [raw, truth] = trial.exposure;
  files::Mosaic mosaic = files::subtract_black(raw);
  batch::library::Analysis(device, files::Photograph(raw), mosaic).render(mosaic);

  const files::Fidelity fidelity = files::measure_fidelity(raw, mosaic, truth);
  if (fidelity.changed_unclipped > 0) throw std::runtime_error("it changes photosites that are not clipped");
  if (!(fidelity.rebuilt_error < most_error_left * fidelity.clipped_error)) {
    throw std::runtime_error(fmt::format("its result is {:.2f} stops from the truth", fidelity.rebuilt_error));
  }
  if (!trial.reference) trial.reference = mosaic;
  const files::Difference difference = files::measure_difference(*trial.reference, mosaic);
  if (difference.beyond_tolerance > 0) {
    throw std::runtime_error(fmt::format("it differs from the CPU by up to {:.3g} counts", difference.largest));
  }
}

}  // namespace

bool selftest() {
  std::array trials = {trial_for(files::bayer_filter()), trial_for(files::xtrans_filter())};
  bool all_passed = true;
  for (const unclip_device_info& info : batch::library::list_devices()) {
    std::string verdict = "ok";
    try {
      const batch::library::Device device(info.name, 0);
      for (Trial& trial : trials) check(device, trial);
    } catch (const std::exception& error) {
      verdict = fmt::format("FAILED: {}", error.what());
      all_passed = false;
    }
    fmt::print("{:9} {}: {}\n", info.name, info.description, verdict);
    std::fflush(stdout);
  }
  return all_passed;
}

}  // namespace unclip::cli
