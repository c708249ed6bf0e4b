#include "tests/support/host.h"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <limits>
#include <stdexcept>

namespace unclip::testing {
namespace {

void check(unclip_status status) {
  if (status != UNCLIP_OK) throw std::runtime_error(unclip_error_message());
}

}  // namespace

DeviceHandle open_device(const DeviceChoice& choice) {
  const unclip_device_options options = {sizeof options,     choice.name,         choice.threads,
                                         choice.hide_double, choice.memory_bytes, choice.queue};
  unclip_device* device = nullptr;
  check(unclip_device_open(&options, &device));
  return {device, unclip_device_close};
}

unclip_device* cpu() {
  static unclip_device* const device = open_device({"cpu"}).release();
  return device;
}

unclip_device* opencl() {
  static unclip_device* const device = open_device({"opencl"}).release();
  return device;
}

Analysed::Analysed(const Shot& shot, unclip_device* device, const unclip_analysis_options& options)
    : shot_(shot), handle_(nullptr, unclip_analysis_free) {
  const unclip_view frame = shot.view(shot.readings);
  unclip_analysis* analysis = nullptr;
  check(unclip_analyse(device, &shot.sensor, &frame, &options, &analysis));
  handle_.reset(analysis);
}

Analysed::Analysed(const Shot& shot, unclip_device* device, std::uint64_t key, const std::string& saved)
    : shot_(shot), handle_(nullptr, unclip_analysis_free) {
  unclip_analysis* analysis = nullptr;
  check(unclip_analysis_load(device, key, saved.data(), saved.size(), &analysis));
  handle_.reset(analysis);
}

std::string Analysed::save(std::uint64_t key) const {
  std::size_t size = 0;
  check(unclip_analysis_save(handle(), key, nullptr, &size));
  std::string bytes(size, '?');
  check(unclip_analysis_save(handle(), key, bytes.data(), &size));
  return bytes;
}

std::vector<float> Analysed::render(const unclip_render_options& options) const {
  std::vector<float> result(shot_.readings.size(), -1);
  const unclip_view input = shot_.view(shot_.readings), output = shot_.view(result);
  check(unclip_render(handle(), &options, &input, &output));
  return result;
}

unclip_report Analysed::report() const {
  auto report = blank<unclip_report>();
  check(unclip_analysis_report(handle(), &report));
  return report;
}

bool same_bits(const std::vector<float>& one, const std::vector<float>& other) {
  return one.size() == other.size() && std::memcmp(one.data(), other.data(), one.size() * sizeof(float)) == 0;
}

double tolerances_apart(const std::vector<float>& one, const std::vector<float>& other) {
  double largest = 0;
  for (std::size_t i = 0; i < one.size(); ++i) {
    const double apart = std::abs(one[i] - other.at(i)) / (1e-3 * std::abs(one[i]) + 1.0 / 16384);
    largest = std::isnan(apart) ? std::numeric_limits<double>::infinity() : std::max(largest, apart);
  }
  return largest;
}

}  // namespace unclip::testing
