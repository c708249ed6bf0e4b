#include "plugin/api/sensor.h"

#include "plugin/api/arguments.h"
#include "plugin/api/status.h"

namespace unclip::plugin {
namespace {

constexpr std::uint32_t xtrans_filters = 9;

bool has_all_colours_around(const pipeline::FilterArray& filter, int x, int y) {
  int colours = 0;
  for (int i = 0; i < 9; ++i)
    colours |= 1 << filter[(y + i / 3) % pipeline::filter_period][(x + i % 3) % pipeline::filter_period];
  return colours == 0b111;
}

pipeline::FilterArray read_filter(const unclip_sensor& sensor, pipeline::Area frame) {
  require(sensor.period == 2 || sensor.period == 6, "sensor->period is neither 2 nor 6");
  const auto phase = [&](int position) { return (position % sensor.period + sensor.period) % sensor.period; };
  pipeline::FilterArray filter;
  for (int i = 0; i < pipeline::filter_period * pipeline::filter_period; ++i) {
    const int x = i % pipeline::filter_period, y = i / pipeline::filter_period;
    filter[y][x] = sensor.filter[phase(frame.y + y)][phase(frame.x + x)];
    require(filter[y][x] < 3, "sensor->filter holds a colour other than 0, 1 and 2");
  }
  for (int i = 0; i < pipeline::filter_period * pipeline::filter_period; ++i) {
    require(has_all_colours_around(filter, i % pipeline::filter_period, i / pipeline::filter_period),
            "sensor->filter lacks a colour in some square of 3 x 3 photosites, unlike Bayer and X-Trans");
  }
  return filter;
}

// `filters` has two bits for each photosite of 8 rows of 2. Some cameras call their second green 3.
std::uint8_t colour_in(std::uint32_t filters, int photosite) {
  const std::uint8_t colour = filters >> 2 * photosite & 3;
  return colour == 3 ? 1 : colour;
}

void set_filter(unclip_sensor& sensor, std::uint32_t filters, const std::uint8_t* xtrans) {
  const bool is_xtrans = filters == xtrans_filters;
  require(!is_xtrans || xtrans != nullptr, "xtrans is NULL");
  for (int i = 0; !is_xtrans && i < 16; ++i) {
    require(colour_in(filters, i) == colour_in(filters, i % 4), "filters does not repeat every two rows");
  }
  unclip_sensor result = sensor;
  result.period = is_xtrans ? 6 : 2;
  for (int i = 0; i < result.period * result.period; ++i) {
    result.filter[i / result.period][i % result.period] = is_xtrans ? xtrans[i] : colour_in(filters, i);
  }
  read_filter(result, {});
  sensor = result;
}

}  // namespace

pipeline::Sensor read_sensor_but_levels(const unclip_sensor* sensor, pipeline::Area frame, int channels) {
  const unclip_sensor& given = sized(sensor, "sensor");
  constexpr unclip_sensor bayer = {sizeof bayer, 2, {{0, 1}, {1, 2}}, {}, {}};  // through which full colour is analysed
  pipeline::Sensor result = {
      frame.x, frame.y, read_filter(channels == 1 ? given : bayer, frame), {1, 1, 1}, std::to_array(given.neutral)};
  if (result.neutral == std::array<float, 3>{}) result.neutral = {1, 1, 1};
  // So that no product or quotient of these and the clip levels overflows.
  for (const float share : result.neutral) require_between("sensor->neutral", share, 1e-6F, 1e6F);
  return result;
}

pipeline::Sensor read_sensor(const unclip_sensor* sensor, const View& frame, float threshold) {
  pipeline::Sensor result = read_sensor_but_levels(sensor, frame.area, frame.channels);
  if (threshold != 0) require_between("options->clip_threshold", threshold, 0.1F, 1);
  for (int colour = 0; colour < 3; ++colour) {
    require_between("sensor->clip", sensor->clip[colour], 1e-10F, 1e10F);
    result.clip[colour] = sensor->clip[colour] * (threshold != 0 ? threshold : 1);
  }
  return result;
}

}  // namespace unclip::plugin

unclip_status unclip_sensor_set_filter(unclip_sensor* sensor, uint32_t filters, const uint8_t* xtrans) {
  return unclip::plugin::guarded(
      [&] { unclip::plugin::set_filter(unclip::plugin::sized(sensor, "sensor"), filters, xtrans); });
}
