#include "solver/qr/sweep_schedule.h"

#include <algorithm>
#include <climits>

namespace unclip::solver {
namespace {

constexpr int most_idle_groups = 4096;  // in a launch: about as costly as another launch
constexpr int most_groups = 1 << 16;    // in a launch, to stay within a slow device's watchdog

// A step's crossings, by the number of strips beyond them.
using Wavefront = HostVector<HostVector<Crossing>>;

// A band starts as soon as the one before it is a strip ahead.
void add_volley(const QrPlan& plan, int front, HostVector<Wavefront>& volley) {
  const int strips = strips_in(plan.normal.fronts[front].rows);
  int delay = INT_MIN;
  for (int band = plan.band_starts[front]; band < plan.band_starts[front + 1]; ++band) {
    const int first_strip = plan.bands[band].first_strip;
    delay = std::max(delay + 1, -first_strip);
    volley.resize(std::max<std::size_t>(volley.size(), strips + delay));
    for (int strip = first_strip; strip < strips; ++strip) {
      Wavefront& step = volley[strip + delay];
      step.resize(std::max<std::size_t>(step.size(), strips - strip));
      step[strips - strip - 1].push_back({band, strip});
    }
  }
}

// Crossings with fewer targets join a launch until too many of its groups would find nothing to do.
SweepSchedule::Step add_step(const Wavefront& wavefront, HostVector<Crossing>& crossings) {
  SweepSchedule::Step step = {static_cast<int>(crossings.size()), 0, {}};
  int idle = 0;
  for (int targets = static_cast<int>(wavefront.size()) - 1; targets > 0; --targets) {
    for (int left = static_cast<int>(wavefront[targets].size()); left > 0; --left, ++step.count) {
      const SweepSchedule::Update* last = step.updates.empty() ? nullptr : &step.updates.back();
      if (last) idle += last->targets - targets;
      if (!last || idle > most_idle_groups || last->count * last->targets > most_groups) {
        step.updates.push_back({step.first + step.count, 0, targets});
        idle = 0;
      }
      ++step.updates.back().count;
    }
    crossings.insert(crossings.end(), wavefront[targets].begin(), wavefront[targets].end());
  }
  crossings.insert(crossings.end(), wavefront.front().begin(), wavefront.front().end());
  step.count += static_cast<int>(wavefront.front().size());
  return step;
}

}  // namespace

std::size_t count_crossings(const QrPlan& plan) {
  std::size_t count = 0;
  for (const Band& band : plan.bands) count += strips_in(plan.normal.fronts[band.front].rows) - band.first_strip;
  return count;
}

SweepSchedule schedule_sweeps(const QrPlan& plan, const Staging& batches) {
  SweepSchedule schedule;
  schedule.crossings.reserve(count_crossings(plan));
  for (const Stage& batch : batches.stages) {
    HostVector<Wavefront> volley;
    for (int front = batch.first_front; front < batch.last_front; ++front) add_volley(plan, front, volley);
    HostVector<SweepSchedule::Step>& steps = schedule.steps.emplace_back();
    for (const Wavefront& wavefront : volley) steps.push_back(add_step(wavefront, schedule.crossings));
  }
  return schedule;
}

}  // namespace unclip::solver
