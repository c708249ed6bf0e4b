#include "solver/qr/staging.h"

#include <algorithm>

#include "solver/multifrontal/panels.h"
#include "solver/qr/sweep_schedule.h"

namespace unclip::solver {
namespace {

constexpr Offset roomy_batch = Offset{1} << 26;  // scalars: a batch of this size fills any device
constexpr int batch_share = 4;                   // a batch takes one part in so many of the memory for blocks

template <class Scalar>
MemoryTerms terms_without_bands(Device& device, const QrPlan& plan, std::size_t budget, bool keep_q) {
  const Plan& normal = plan.normal;
  const std::size_t available = device.memory().available();
  const auto vectors = [](std::size_t length) {
    return footprint(Panels<Scalar>::columns_at_once * length * sizeof(Scalar));
  };
  return {.budget = budget ? std::min(budget, available) : available,
          .largest_buffer = device.info().largest_buffer_bytes,
          .scalar = sizeof(Scalar),
          .always = DeviceForest::bytes(normal) + footprint_of(normal.rows) + footprint_of(plan.row_starts) +
                    footprint_of(plan.entry_positions) + footprint_of(plan.seats) + footprint_of(plan.loose) +
                    footprint_of(plan.bands) + footprint_of(plan.band_starts) +
                    footprint(count_crossings(plan) * sizeof(Crossing)),
          .while_factoring = footprint(plan.entry_positions.size() * sizeof(Scalar)) + footprint_of(normal.order) +
                             footprint(sizeof(int)),
          .while_solving = Panels<Scalar>::solve_bytes(normal) +
                           (keep_q ? vectors(plan.equations()) + vectors(plan.unknowns()) : 0)};
}

// In scalars: enough for any front, and no more than any tier can use.
Offset batch_window(const QrPlan& plan, const MemoryTerms& terms) {
  const HostVector<int>& tiers = plan.normal.tier_starts;
  Offset front = 0, tier = 0;
  for (std::size_t i = 1; i < plan.storage.size(); ++i) front = std::max(front, plan.storage[i] - plan.storage[i - 1]);
  for (std::size_t i = 1; i < tiers.size(); ++i) {
    tier = std::max(tier, plan.storage[tiers[i]] - plan.storage[tiers[i - 1]]);
  }
  std::size_t room = terms.budget - std::min(terms.budget, terms.always + terms.while_factoring);
  if (terms.largest_buffer) room = std::min<std::uint64_t>(room, terms.largest_buffer);
  return std::clamp(std::min(static_cast<Offset>(room / batch_share / terms.scalar), roomy_batch), front, tier);
}

Staging cut_batches(const QrPlan& plan, const Staging& staging, Offset window) {
  Staging batches = {.stages = {}, .kept_window = window};
  const auto starts = plan.storage.begin();
  for (const Stage& stage : staging.stages) {
    for (int first = stage.first_front; first < stage.last_front; first = batches.stages.back().last_front) {
      const auto beyond = std::upper_bound(starts + first, starts + stage.last_front + 1, starts[first] + window);
      const int last = static_cast<int>(beyond - starts) - 1;
      batches.stages.push_back({first, last, false, {starts[first], starts[last] - starts[first]}, {}, {}});
    }
  }
  return batches;
}

}  // namespace

template <class Scalar>
QrStaging stage_qr(Device& device, const QrPlan& plan, std::size_t budget, bool keep_q) {
  MemoryTerms terms = terms_without_bands<Scalar>(device, plan, budget, keep_q);
  const Offset window = batch_window(plan, terms), whole = plan.storage.back();
  const std::size_t window_bytes = footprint(window * sizeof(Scalar)), whole_bytes = footprint(whole * sizeof(Scalar));
  terms.always += window_bytes;
  Staging triangles = plan_stages(plan.normal, panel_and_update_offsets(plan.normal), terms);

  const std::size_t peak_with_q = triangles.peak_bytes - window_bytes + whole_bytes;
  const bool holds_q =
      keep_q && peak_with_q <= terms.budget && (!terms.largest_buffer || whole_bytes <= terms.largest_buffer);
  if (holds_q) triangles.peak_bytes = peak_with_q;
  Staging batches = cut_batches(plan, triangles, holds_q ? whole : window);
  batches.parked = keep_q && !holds_q;
  return {std::move(triangles), std::move(batches)};
}

template QrStaging stage_qr<float>(Device&, const QrPlan&, std::size_t, bool);
template QrStaging stage_qr<double>(Device&, const QrPlan&, std::size_t, bool);

}  // namespace unclip::solver
