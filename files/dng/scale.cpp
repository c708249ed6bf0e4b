#include "files/dng/scale.h"

#include <algorithm>
#include <cmath>

namespace unclip::files {
namespace {

constexpr float margin = 1.03F;      // white over the peak: editors take the last percent or two for clipped
constexpr float least_stops = 1.5F;  // over saturation, for integers to be worth having
constexpr float most_stops = 3;      // over saturation, in a file of integers
constexpr int float_bits = 24;
constexpr float full_16_bits = 65535;

/// The longest span that 16 bits hold with the counts as they are.
float integer_span(const Raw& raw) { return full_16_bits - raw.black.highest(); }

bool integers_suit(const Raw& raw, Reach reach) {
  return !raw.has_floats() && reach.saturation * reach.gain * std::exp2(least_stops) <= integer_span(raw);
}

Scale scale_for_span(const Raw& raw, float span, Depth depth) {
  const float black = raw.black.highest();
  span = std::max(raw.span(), span > raw.span() ? std::floor(black + span) - black : 0);  // white is a whole number
  Scale scale = {.depth = depth, .span = span, .headroom = std::log2(span / raw.span())};
  if (depth == Depth::float_32) {
    scale.gain = (raw.opcodes.gains.empty() ? 1.0F : 2.0F) / span;  // darktable 5.4 skips gain maps when white is 1
  } else if (span > integer_span(raw)) {
    scale.gain = (full_16_bits - std::ceil(black * full_16_bits / (black + span))) / span;
    scale.bits_lost = -std::log2(scale.gain);
  }
  if (depth == Depth::integer_16 && raw.has_floats()) scale.bits_lost += float_bits - 16;
  return scale;
}

}  // namespace

Room plan_room(const Raw& raw, Reach reach, ScaleWishes wishes) {
  const float least = reach.saturation * std::exp2(least_stops);
  if (wishes.headroom) {
    const Scale scale = scale_for_headroom(raw, *wishes.headroom, Depth::integer_16);
    return {wishes.depth.value_or(scale.bits_lost > 0 ? Depth::float_32 : Depth::integer_16),
            std::max(scale.span / reach.gain, std::min(scale.span, least)) / margin};
  }
  const Depth depth = wishes.depth.value_or(integers_suit(raw, reach) ? Depth::integer_16 : Depth::float_32);
  if (depth == Depth::float_32) return {depth, 0};
  if (reach.saturation == 0) return {depth, 0};
  // A colour that never clips may read up to white, and must not be taken for one that needs compressing.
  const float ample = std::max(reach.saturation * std::exp2(most_stops), raw.span() * margin * margin);
  const float span = std::clamp(integer_span(raw), least * reach.gain, ample * reach.gain);
  const float peak = std::floor(span / margin) - 1;
  return {depth, peak / reach.gain, peak};
}

float common_headroom(const Raw& raw, Reach reach, std::optional<Depth> depth) {
  if (reach.saturation == 0) return 0;
  if (depth == Depth::float_32 || !integers_suit(raw, reach)) return most_stops;
  return std::min(std::floor(100 * std::log2(integer_span(raw) / raw.span())) / 100, most_stops);
}

Scale scale_for_peak(const Raw& raw, float peak, Depth depth) {
  return scale_for_span(raw, peak > 0 ? peak * margin + 1 : 0, depth);
}

Scale scale_for_headroom(const Raw& raw, float stops, Depth depth) {
  return scale_for_span(raw, std::round(raw.span() * std::exp2(stops)), depth);
}

}  // namespace unclip::files
