#include <algorithm>
#include <cstdlib>
#include <cstring>

#include "plugin/include/unclip.h"
#include "tests/fuzz/targets.h"

namespace unclip::fuzz {
namespace {

constexpr int side = 40, most_floats = 4 * side * side;

/// All that a host passes. The pointers alone are made right, as no library can check them.
struct Call {
  unclip_sensor sensor = {sizeof sensor, 2, {{0, 1}, {1, 2}}, {1, 1, 1}, {0.5F, 1, 0.7F}};
  unclip_view frame = {sizeof frame, nullptr, 0, 0, side, side, 0, 1};
  unclip_view part = {sizeof part, nullptr, 3, 4, 20, 30, 0, 1};
  unclip_view gains = {sizeof gains, nullptr, 0, 0, 3, 2, 0, 1};
  unclip_analysis_options analysis = {sizeof analysis, 0, 0, 0, 0, 0};
  unclip_render_options look = {sizeof look, 0, 0, 0, 1};
  float readings[61] = {2, 2, 2, 2, 2, 0.9F, 0.5F, 0.1F};  // repeated over the frame
};

bool fits(const unclip_view& view) {
  const double row =
      std::max(4 * (1.0 * view.column + view.width) * std::max(view.channels, 1), static_cast<double>(view.row_bytes));
  return row * (1.0 * view.row + view.height) <= sizeof(float) * most_floats;
}

unclip_device* open_cpu() {
  const unclip_device_options options = {sizeof options, "cpu", 1, 0, 0};
  unclip_device* device = nullptr;
  unclip_device_open(&options, &device);
  return device;
}

bool call_interface(std::string_view bytes) {
  static unclip_device* const device = open_cpu();
  Call call;
  std::copy_n(bytes.begin(), std::min(bytes.size(), sizeof call), reinterpret_cast<char*>(&call));
  if (!fits(call.frame) || !fits(call.part) || !fits(call.gains)) return false;
  std::vector<float> input(most_floats), output(most_floats);
  for (int i = 0; i < most_floats; ++i)
    input[i] = call.readings[(i % side / 2 + i / side / 2) % std::size(call.readings)];
  call.frame.data = input.data();
  call.part.data = output.data();
  call.gains.data = input.data();
  call.frame.cl_memory = call.part.cl_memory = call.gains.cl_memory = nullptr;
  call.analysis.gain_map = call.analysis.gain_map ? &call.gains : nullptr;
  call.analysis.progress = nullptr;

  unclip_analysis* analysis = nullptr;
  unclip_status status = unclip_analyse(device, &call.sensor, &call.frame, &call.analysis, &analysis);
  if (status == UNCLIP_OK) {
    unclip_render_mask(analysis, &call.part);
    status = unclip_render(analysis, &call.look, &call.frame, &call.part);
  }
  unclip_analysis_free(analysis);
  if (status == UNCLIP_DEVICE_ERROR || (status != UNCLIP_OK && *unclip_error_message() == '\0')) std::abort();
  return status == UNCLIP_OK;
}

std::vector<std::string> interface_seeds() {
  Call mosaic, colour;
  colour.frame.channels = colour.part.channels = 4;
  colour.analysis.gain_map = &colour.gains;
  return {{reinterpret_cast<char*>(&mosaic), sizeof mosaic}, {reinterpret_cast<char*>(&colour), sizeof colour}};
}

}  // namespace

const Target c_interface = {"c_interface", call_interface, interface_seeds};

}  // namespace unclip::fuzz
