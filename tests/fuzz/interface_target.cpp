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
  unclip_counts counts = {sizeof counts, 0, {0, 0, 0}, {2, 2, 2}};
  unclip_sensor balanced = {sizeof balanced, 2, {{0, 1}, {1, 2}}, {2, 1, 1.5F}, {1, 1, 1}};
  unclip_view preview = {sizeof preview, nullptr, 1, 2, 10, 8, 0, 3};
  float scale = 2.5F;
  std::uint16_t damaged_place = 0;  // in the saved analysis
  std::uint8_t damage = 0;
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

void require_explained(unclip_status status) {
  if (status == UNCLIP_DEVICE_ERROR || (status != UNCLIP_OK && *unclip_error_message() == '\0')) std::abort();
}

unclip_status render_in_every_way(unclip_analysis* analysis, const Call& call) {
  require_explained(unclip_render_mask(analysis, &call.part));
  require_explained(unclip_render_certainty(analysis, &call.part));
  require_explained(unclip_render_in_place(analysis, &call.look, &call.frame));
  require_explained(unclip_analysis_set_balance(analysis, &call.balanced));
  require_explained(unclip_render_preview(analysis, &call.look, call.scale, &call.preview, &call.preview));
  return unclip_render(analysis, &call.look, &call.frame, &call.part);
}

/// The checksum is made right again, or it would keep all damage from the code behind it.
void save_damage_and_load(unclip_device* device, const unclip_analysis* analysis, const Call& call) {
  std::size_t size = 0;
  require_explained(unclip_analysis_save(analysis, 1, nullptr, &size));
  std::string bytes(size, '\0');
  require_explained(unclip_analysis_save(analysis, 1, bytes.data(), &size));
  char& damaged = bytes[call.damaged_place % size];
  damaged = static_cast<char>(damaged ^ call.damage);
  const std::uint64_t checksum = std::hash<std::string_view>()(std::string_view(bytes).substr(sizeof checksum));
  std::memcpy(bytes.data(), &checksum, sizeof checksum);

  unclip_analysis* loaded = nullptr;
  const unclip_status status = unclip_analysis_load(device, 1, bytes.data(), size, &loaded);
  if (status != UNCLIP_OK && call.damage == 0) std::abort();
  require_explained(status == UNCLIP_OK ? render_in_every_way(loaded, call) : status);
  unclip_analysis_free(loaded);
}

bool call_interface(std::string_view bytes) {
  static unclip_device* const device = open_cpu();
  Call call;
  std::copy_n(bytes.begin(), std::min(bytes.size(), sizeof call), reinterpret_cast<char*>(&call));
  if (!fits(call.frame) || !fits(call.part) || !fits(call.gains) || !fits(call.preview)) return false;
  std::vector<float> input(most_floats), output(most_floats);
  for (int i = 0; i < most_floats; ++i)
    input[i] = call.readings[(i % side / 2 + i / side / 2) % std::size(call.readings)];
  call.frame.data = input.data();
  call.part.data = call.preview.data = output.data();
  call.gains.data = input.data();
  call.frame.cl_memory = call.part.cl_memory = call.gains.cl_memory = call.preview.cl_memory = nullptr;
  call.analysis.gain_map = call.analysis.gain_map ? &call.gains : nullptr;
  call.analysis.progress = nullptr;

  unclip_levels levels = {sizeof levels};
  require_explained(unclip_find_levels(device, &call.sensor, &call.counts, &call.frame, &levels));
  unclip_analysis* analysis = nullptr;
  unclip_status status =
      call.counts.is_uint16
          ? unclip_analyse_counts(device, &call.sensor, &call.frame, &call.gains, &call.analysis, &analysis)
          : unclip_analyse(device, &call.sensor, &call.frame, &call.analysis, &analysis);
  if (status == UNCLIP_OK) {
    save_damage_and_load(device, analysis, call);
    status = render_in_every_way(analysis, call);
  }
  unclip_analysis_free(analysis);
  require_explained(status);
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
