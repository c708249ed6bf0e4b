#include "pipeline/saturation/plateaus.h"

#include <algorithm>
#include <cmath>

#include "pipeline/saturation/tuning.h"
#include "pipeline/saturation/witnesses.h"

namespace unclip::pipeline {
namespace {

constexpr std::int64_t least_narrow_heap = 32;  // photosites; fewer may lie close together by chance
constexpr float least_noise_in_steps = 0.4F;    // with less, the counts of a wall make a spike too

/// What smears a plateau upwards smears it downwards too, where the scene hides it in the histogram.
Plateau plateau_around(int peak, int top) {
  const auto under = [&](float share) { return peak - static_cast<int>(share * static_cast<float>(top - peak)); };
  return {under(tuning::level_by_overshoot), under(tuning::foot_by_overshoot), top};
}

Plateau plateau_of(const Heap& heap) {
  const Plateau mirrored = plateau_around(heap.peak, heap.high);
  return {std::min(heap.low, mirrored.clip_level), std::min(heap.foot, mirrored.foot), heap.high};
}

/// One channel's candidates, and the evidence for them that needs no other channel's verdict.
class Candidates {
 public:
  Candidates(const Patches& patches, const NoiseModel& noise, const Histogram& counts, int channel)
      : histogram(counts),
        heaps(counts.heaps()),
        patches_(patches),
        noise_(noise),
        channel_(channel),
        black_(patches.readings.black[colour_of_channel(channel)]),
        white_(patches.readings.white[colour_of_channel(channel)]) {
    std::erase_if(heaps, [&](const Heap& heap) { return is_surpassed(patches, channel, heap.peak); });
  }

  /// As a share of the declared white.
  float height(int count) const { return static_cast<float>(count - black_) / static_cast<float>(white_ - black_); }

  std::optional<Plateau> proven(bool sensor_clips_hard) const {
    std::optional<Plateau> plateau;
    if (const auto heap =
            std::ranges::find_if(heaps, [&](const Heap& one) { return is_proven(one, sensor_clips_hard); });
        heap != heaps.end()) {
      plateau = plateau_of(*heap);
    } else if (histogram.spike() && is_proven(*histogram.spike())) {
      return histogram.rings() ? plateau_around(*histogram.spike(), histogram.top()) : Plateau{*histogram.spike()};
    }
    const int top = histogram.top();
    const auto squeezed =
        height(top) > tuning::likely_share ? squeezed_from(patches_, noise_, channel_, top) : std::nullopt;
    if (squeezed && (!plateau || *squeezed < plateau->clip_level)) return Plateau{*squeezed, *squeezed, top};
    if (!plateau && top <= white_ && histogram.photosites_at(white_) > 0) return Plateau{white_};  // a small glint
    return plateau;
  }

  const Histogram& histogram;
  std::vector<Heap> heaps;

 private:
  float expected_deviation(int count) const {
    return std::sqrt(noise_.expected_variance(static_cast<float>(count - black_)));
  }

  bool is_proven(const Heap& heap, bool sensor_clips_hard) const {
    const Band band = {channel_, heap.low, heap.high, histogram.spike().value_or(UINT16_MAX + 1)};
    const bool is_narrow = heap.photosites >= least_narrow_heap &&
                           heap.deviation < std::sqrt(tuning::quiet_variance) * expected_deviation(heap.peak);
    const bool is_clear_of_white = heap.low > white_ && !histogram.spike();
    return is_clear_of_white ||
           has_lost_noise(patches_, noise_, band, tuning::quiet_variance).value_or(is_narrow && !histogram.spike()) ||
           (height(heap.peak) > tuning::likely_share && !(histogram.spike() && sensor_clips_hard) &&
            stays_put(patches_, band));
  }

  bool is_proven(int spike) const {
    if (height(spike) > 1 - tuning::same_count) return true;
    const Band band = {channel_, spike, spike};
    const bool should_spread = expected_deviation(spike) > least_noise_in_steps * static_cast<float>(histogram.step());
    return (should_spread && has_lost_noise(patches_, noise_, band, tuning::quiet_variance).value_or(true)) ||
           stays_put(patches_, band);
  }

  const Patches& patches_;
  const NoiseModel& noise_;
  int channel_, black_, white_;
};

using Verdicts = std::array<std::optional<Plateau>, 4>;

bool lie_within(float share, float one, float other) { return std::abs(one - other) <= share * std::max(one, other); }

/// Three colours that stop at one count would be a vivid magenta, whereas a sensor's colours do saturate together. In a
/// frame that is white-balanced already they would be grey, so there they must reach the declared white.
void accept_coincidence(const std::vector<Candidates>& channels, const Readings& readings, Verdicts& verdicts) {
  const auto [least, most] = std::ranges::minmax(readings.neutral);
  const float lowest = most > tuning::least_imbalance * least ? tuning::likely_share : tuning::near_white;
  const auto coincide = [&](auto count_of) {
    return std::ranges::all_of(channels, [&](const Candidates& own) {
      const std::optional<int> count = count_of(own), first = count_of(channels.front());
      return count && first && own.height(own.histogram.top()) > lowest &&
             lie_within(tuning::same_count, own.height(*count), channels.front().height(*first));
    });
  };
  const auto peak = [](const Candidates& own) {
    return own.heaps.empty() ? std::nullopt : std::optional(own.heaps.front().peak);
  };
  const bool heaps_coincide = coincide(peak),
             spikes_coincide = coincide([](const Candidates&own) { return own.histogram.spike(); });
  for (const int channel : all_channels) {
    std::optional<Plateau>& verdict = verdicts[channel];
    if (heaps_coincide && (!verdict || verdict->top == verdict->clip_level))
      verdict = plateau_of(channels[channel].heaps.front());
    if (spikes_coincide && !verdict) verdict = Plateau{channels[channel].histogram.spike().value_or(0)};
  }
}

/// The channels of a sensor saturate in much the same way, so one's plateau vouches for weaker signs in another. A
/// smeared one also shows that a spike over a heap is only where the converter cuts the smear off.
std::optional<Plateau> vouched_for(const Candidates& own, int highest, const Plateau& sibling,
                                   std::optional<Plateau> verdict) {
  if (verdict && verdict->clip_level < verdict->top) return verdict;
  const bool is_smeared = sibling.clip_level < sibling.top;
  for (const Heap& heap : own.heaps) {
    const int nearest = std::clamp(heap.peak, sibling.clip_level, sibling.top);
    if (is_smeared && lie_within(tuning::near_count, own.height(heap.peak), own.height(nearest)))
      return plateau_of(heap);
  }
  if (verdict) return verdict;
  if (own.histogram.spike() &&
      own.height(*own.histogram.spike()) > tuning::sibling_share * own.height(sibling.clip_level))
    return Plateau{*own.histogram.spike()};
  const bool just_reaches =
      highest >= sibling.clip_level && (is_smeared ? own.histogram.top() : highest) <= sibling.top;
  return just_reaches ? std::optional(sibling) : std::nullopt;
}

}  // namespace

Plateaus find_plateaus(const Patches& patches, const NoiseModel& noise, const Histograms& histograms) {
  std::vector<Candidates> channels;
  channels.reserve(all_channels.size());
  for (const int channel : all_channels) channels.emplace_back(patches, noise, histograms[channel], channel);
  // A spike that stands alone shows that the sensor clips at one count. A heap under another's is then the scene's.
  const bool clips_hard = std::ranges::any_of(channels, [](const Candidates& own) {
    return own.histogram.spike() && own.heaps.empty() && !own.histogram.rings();
  });
  Verdicts proven;
  for (const int channel : all_channels) proven[channel] = channels[channel].proven(clips_hard);
  accept_coincidence(channels, patches.readings, proven);

  Plateaus plateaus;
  for (const int channel : all_channels) {
    const int colour = colour_of_channel(channel);
    std::optional<Plateau> verdict = proven[channel];
    for (const std::optional<Plateau>& sibling : proven) {
      if (sibling) verdict = vouched_for(channels[channel], patches.highest[colour], *sibling, verdict);
    }
    std::optional<Plateau>& plateau = plateaus[colour];
    if (verdict && plateau) {
      plateau = {std::min(plateau->clip_level, verdict->clip_level), std::min(plateau->foot, verdict->foot),
                 std::max(plateau->top, verdict->top)};
    } else if (verdict) {
      plateau = verdict;
    }
  }
  return plateaus;
}

}  // namespace unclip::pipeline
