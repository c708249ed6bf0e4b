#pragma once

#include <vector>

#include "kernels/runtime/host_memory.h"
#include "solver/multifrontal/staging.h"
#include "solver/qr_plan.h"

namespace unclip::solver {

/// The launches of a QR factorisation. The bands of a front sweep across its strips as a volley: each is at a different
/// strip, and moves on by one in each step. A step serves all the fronts of a batch.
struct SweepSchedule {
  /// A run of crossings, none with more than `targets` strips beyond it.
  struct Update {
    int first, count, targets;
  };
  /// A run of crossings to reflect, and the updates that follow from them.
  struct Step {
    int first, count;
    HostVector<Update> updates;
  };

  HostVector<Crossing> crossings;
  HostVector<HostVector<Step>> steps;  ///< for each batch
};

/// The same for every staging.
std::size_t count_crossings(const QrPlan& plan);

SweepSchedule schedule_sweeps(const QrPlan& plan, const Staging& batches);

}  // namespace unclip::solver
