#include "solver/cholesky.h"

#include <algorithm>
#include <array>

#include "kernels/runtime/launch.h"
#include "kernels/solver/program.h"
#include "kernels/solver/whole_front_cpu.h"
#include "solver/arguments.h"

namespace unclip {

using namespace solver;

namespace solver {
std::string_view cholesky_source();
}

namespace solver::kernels {
template <class Scalar>
struct Cholesky {
  SOLVER_PROGRAM(cholesky_source, 128)
#include "kernels/solver/tiles.cl"
//
#include "kernels/solver/cholesky.cl"
//
#include "generated/cholesky_arguments.inc"
};
}  // namespace solver::kernels

namespace {

template <class Scalar>
Staging stage_cholesky(Device& device, const Plan& plan, std::size_t budget) {
  const std::size_t available = device.memory().available();
  const std::size_t indices = DeviceForest::bytes(plan) + footprint_of(plan.entry_starts) +
                              footprint_of(plan.entry_rows) + footprint_of(plan.strip_starts) +
                              footprint(count_tile_tasks(plan) * sizeof(TileTask));
  const std::size_t values = footprint(plan.entry_rows.size() * sizeof(Scalar));
  const std::size_t vectors = footprint(Panels<Scalar>::columns_at_once * plan.order.size() * sizeof(Scalar));
  return plan_stages(plan, panel_and_update_offsets(plan),
                     {.budget = budget ? std::min(budget, available) : available,
                      .largest_buffer = device.info().largest_buffer_bytes,
                      .scalar = sizeof(Scalar),
                      .always = indices,
                      .while_factoring = values + footprint(sizeof(int)),
                      .while_solving = vectors + Panels<Scalar>::solve_bytes(plan)});
}

}  // namespace

template <class Scalar>
Cholesky<Scalar>::Cholesky(Device& device, std::shared_ptr<const Plan> plan, std::size_t budget)
    : device_(&device),
      plan_(std::move(plan)),
      panels_(device, *plan_, stage_cholesky<Scalar>(device, *plan_, budget)),
      schedule_(schedule_tiles(*plan_, panels_.staging(),
                               device.shares_host_memory() ? solver::kernels::most_whole_strips : 0)),
      tasks_(Buffer<TileTask>::borrow(device, schedule_.tasks)),
      entries_{Buffer<int>::borrow(device, plan_->entry_starts), Buffer<int>::borrow(device, plan_->entry_rows)},
      strip_starts_(Buffer<int>::borrow(device, plan_->strip_starts)) {}

template <class Scalar>
void Cholesky<Scalar>::factor(const Buffer<Scalar>& values) {
  factor(entries_, values);
}

template <class Scalar>
void Cholesky<Scalar>::factor(const EntryMap& entries, const Buffer<Scalar>& values) {
  require_size("the matrix", values.size(), entries.rows.size());
  factored_ = false;
  const DeviceForest& forest = panels_.forest();
  KeptBlocks<Scalar>& panels = panels_.blocks();
  HandedBlocks<Scalar> updates(*device_, panels_.staging());
  Buffer<int> failure(*device_, std::array{plan_->unknowns()});

  auto launches = schedule_.launches.begin();
  for (const Stage& stage : panels_.staging().stages) {
    updates.begin(stage);
    const Window window = {panels.origin(stage), stage.handed.first, stage.received.first};
    if (device_->shares_host_memory()) {
      launch(*device_, {stage.last_front - stage.first_front},
             solver::kernels::FactorWholeFront<Scalar>{.first_front = stage.first_front,
                                                       .window = window,
                                                       .fronts = forest.fronts,
                                                       .order = forest.order,
                                                       .entry_starts = entries.starts,
                                                       .entry_rows = entries.rows,
                                                       .places = forest.places,
                                                       .values = values,
                                                       .child_updates = updates.received(),
                                                       .updates = updates.handed(),
                                                       .panels = panels.window(),
                                                       .failure = failure});
    }
    for (const auto [first_task, tasks] : *launches++) {
      launch(*device_, {tasks},
             typename solver::kernels::Cholesky<Scalar>::FactorTiles{.tasks = tasks_,
                                                                     .first_task = first_task,
                                                                     .window = window,
                                                                     .fronts = forest.fronts,
                                                                     .order = forest.order,
                                                                     .entry_starts = entries.starts,
                                                                     .entry_rows = entries.rows,
                                                                     .places = forest.places,
                                                                     .strip_starts = strip_starts_,
                                                                     .values = values,
                                                                     .child_updates = updates.received(),
                                                                     .updates = updates.handed(),
                                                                     .panels = panels.window(),
                                                                     .failure = failure});
    }
    updates.end(stage);
    panels.park(stage);
  }

  const int failed = failure.download().front();
  if (failed < plan_->unknowns()) throw NotPositiveDefinite(plan_->order[failed]);
  factored_ = true;
}

template <class Scalar>
void Cholesky<Scalar>::factor(std::span<const Scalar> values) {
  factor(Buffer<Scalar>::borrow(*device_, values));
}

template <class Scalar>
void Cholesky<Scalar>::solve(Buffer<Scalar>& x, int columns) {
  require_factor();
  require_size("the right-hand side", x.size(), plan_->order.size(), columns);
  panels_.solve(x, columns);
}

template <class Scalar>
void Cholesky<Scalar>::solve(std::span<Scalar> x, int columns) {
  require_factor();
  require_size("the right-hand side", x.size(), plan_->order.size(), columns);
  require_finite("the right-hand side", x);
  work_in_parts(*device_, x, columns, Panels<Scalar>::columns_at_once,
                [&](Buffer<Scalar>& part, int some) { panels_.solve(part, some); });
}

template <class Scalar>
SparseMatrix<Scalar> Cholesky<Scalar>::upper_factor() const {
  require_factor();
  return panels_.download_transposed();
}

template <class Scalar>
void Cholesky<Scalar>::require_factor() const {
  if (!factored_) throw std::logic_error("no matrix has been factored");
}

template class Cholesky<float>;
template class Cholesky<double>;

}  // namespace unclip
