#include "solver/multifrontal/staging.h"

#include <algorithm>
#include <limits>
#include <string>

#include "kernels/runtime/error.h"
#include "kernels/runtime/memory_pool.h"

namespace unclip::solver {
namespace {

Stage make_stage(const Plan& plan, const BlockOffsets& offsets, int first, int last) {
  const auto extent = [](const std::vector<Offset>& starts, int from, int to) {
    return Extent{starts[from], starts[to] - starts[from]};
  };
  const Front& final = plan.fronts[last - 1];
  return {first,
          last,
          false,
          extent(offsets.kept, first, last),
          extent(offsets.handed, first, last),
          extent(offsets.handed, plan.fronts[first].first_child, final.first_child + final.children)};
}

// Each stage takes fronts while none of its three extents passes `limit`, and at least one.
Staging cut_tiers(const Plan& plan, const BlockOffsets& offsets, Offset limit) {
  Staging staging;
  for (int tier = 0; tier < plan.tiers(); ++tier) {
    const int end = plan.tier_starts[tier + 1];
    for (int first = plan.tier_starts[tier]; first < end; first = staging.stages.back().last_front) {
      const auto fits = [&](const Front& next) {
        const Stage stage = make_stage(plan, offsets, first, static_cast<int>(&next - plan.fronts.data()) + 1);
        return std::max({stage.kept.size, stage.handed.size, stage.received.size}) <= limit;
      };
      const auto last = std::partition_point(plan.fronts.begin() + first + 1, plan.fronts.begin() + end, fits);
      const Stage stage = make_stage(plan, offsets, first, static_cast<int>(last - plan.fronts.begin()));
      staging.stages.push_back(stage);
      staging.kept_window = std::max(staging.kept_window, stage.kept.size);
      staging.handed_window = std::max({staging.handed_window, stage.handed.size, stage.received.size});
    }
    staging.stages.back().ends_tier = true;
  }
  return staging;
}

// Sets the peak, and says whether the terms allow it.
bool settle(Staging& staging, const MemoryTerms& terms) {
  const std::size_t kept = footprint(staging.kept_window * terms.scalar);
  const std::size_t handed = footprint(staging.handed_window * terms.scalar);
  staging.peak_bytes = terms.always + kept + std::max(2 * handed + terms.while_factoring, terms.while_solving);
  return staging.peak_bytes <= terms.budget &&
         (!terms.largest_buffer || std::max(kept, handed) <= terms.largest_buffer);
}

}  // namespace

BlockOffsets panel_and_update_offsets(const Plan& plan) {
  BlockOffsets offsets = {{0}, {0}};
  for (const Front& front : plan.fronts) {
    const Offset side = front.rows - front.pivots;
    offsets.kept.push_back(front.panel + Offset{front.rows} * front.pivots);
    offsets.handed.push_back(front.update + side * (side + 1) / 2);
  }
  return offsets;
}

Staging plan_stages(const Plan& plan, const BlockOffsets& offsets, const MemoryTerms& terms) {
  Staging staging = cut_tiers(plan, offsets, std::numeric_limits<Offset>::max());
  Offset limit = std::max(staging.kept_window, staging.handed_window);
  staging.kept_window = offsets.kept.back();
  while (!settle(staging, terms)) {
    if (limit == 0) {
      throw OutOfMemory("the factorisation needs at least " + std::to_string(staging.peak_bytes) +
                        " bytes of device memory, and may use " + std::to_string(terms.budget));
    }
    staging = cut_tiers(plan, offsets, limit);
    staging.parked = true;
    limit = limit * 3 / 4;
  }
  return staging;
}

}  // namespace unclip::solver
