#include "solver/qr.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

#include "kernels/runtime/launch.h"
#include "kernels/solver/program.h"
#include "solver/arguments.h"

namespace unclip {

using namespace solver;

namespace solver {
std::string_view qr_source();
}

namespace solver::kernels {
using std::ilogb;
using std::isfinite;
using std::ldexp;

template <class Scalar>
struct Qr {
  SOLVER_PROGRAM(qr_source, 128)
#include "kernels/solver/tiles.cl"
//
#include "kernels/solver/qr_assembly.cl"
#include "kernels/solver/reflectors.cl"
//
#include "kernels/solver/qr.cl"
//
#include "generated/qr_arguments.inc"
};
}  // namespace solver::kernels

namespace {

constexpr int gathering_groups = 2048;  // few fronts are shared between groups until there are about so many

int gathering_shares(const Plan& plan, const Stage& batch) {
  const auto fronts = std::span(plan.fronts).subspan(batch.first_front, batch.last_front - batch.first_front);
  const int rows = std::ranges::max(fronts, {}, &Front::rows).rows;
  return std::clamp(gathering_groups / static_cast<int>(fronts.size()), 1, strips_in(rows));
}

template <class Scalar>
Scalar rank_tolerance(const QrOptions& options, int unknowns) {
  const double usual = 8 * std::numeric_limits<Scalar>::epsilon() * std::sqrt(unknowns);
  const double tolerance = options.rank_tolerance.value_or(usual);
  if (tolerance < 0 || !std::isfinite(tolerance)) throw std::invalid_argument("the rank tolerance must be 0 or more");
  return static_cast<Scalar>(tolerance);
}

}  // namespace

template <class Scalar>
Qr<Scalar>::Qr(Device& device, std::shared_ptr<const QrPlan> plan, const QrOptions& options)
    : Qr(device, plan, options, stage_qr<Scalar>(device, *plan, options.budget, options.keep_q)) {}

template <class Scalar>
Qr<Scalar>::Qr(Device& device, std::shared_ptr<const QrPlan>& plan, const QrOptions& options, QrStaging staging)
    : device_(&device),
      plan_(std::move(plan)),
      keeps_q_(options.keep_q),
      rank_tolerance_(rank_tolerance<Scalar>(options, plan_->unknowns())),
      panels_(device, plan_->normal, std::move(staging.triangles)),
      batches_(std::move(staging.batches)),
      reflectors_(device, batches_),
      schedule_(schedule_sweeps(*plan_, batches_)),
      crossings_(Buffer<Crossing>::borrow(device, schedule_.crossings)),
      positions_(Buffer<int>::borrow(device, plan_->normal.rows)),
      row_starts_(Buffer<int>::borrow(device, plan_->row_starts)),
      entry_positions_(Buffer<int>::borrow(device, plan_->entry_positions)),
      band_starts_(Buffer<int>::borrow(device, plan_->band_starts)),
      seats_(Buffer<RowSource>::borrow(device, plan_->seats)),
      loose_(Buffer<RowSource>::borrow(device, plan_->loose)),
      bands_(Buffer<Band>::borrow(device, plan_->bands)) {}

template <class Scalar>
void Qr<Scalar>::factor(const Buffer<Scalar>& values) {
  using Kernels = solver::kernels::Qr<Scalar>;
  require_size("the matrix", values.size(), entry_positions_.size());
  factored_ = false;
  const DeviceForest& forest = panels_.forest();
  KeptBlocks<Scalar>& panels = panels_.blocks();
  HandedBlocks<Scalar> updates(*device_, panels_.staging());
  Buffer<int> failure(*device_, std::array{plan_->unknowns()});
  auto magnitudes = Buffer<int>::zeros(*device_, plan_->unknowns());
  const int entries = static_cast<int>(values.size());
  launch(*device_, items(entries),
         typename Kernels::MeasureColumns{.entries = entries,
                                          .values = values,
                                          .entry_positions = entry_positions_,
                                          .magnitudes = magnitudes,
                                          .failure = failure});

  const auto factor_batch = [&](const Stage& batch, Window window, std::span<const SweepSchedule::Step> steps) {
    const Offset origin = keeps_q_ ? reflectors_.origin(batch) : batch.kept.first;
    const int fronts = batch.last_front - batch.first_front;
    const QrShape shape = {window, origin, batch.first_front, gathering_shares(plan_->normal, batch)};
    launch(*device_, {fronts * shape.shares},
           typename Kernels::GatherRows{.shape = shape,
                                        .fronts = forest.fronts,
                                        .positions = positions_,
                                        .places = forest.places,
                                        .row_starts = row_starts_,
                                        .entry_positions = entry_positions_,
                                        .seats = seats_,
                                        .loose = loose_,
                                        .band_starts = band_starts_,
                                        .bands = bands_,
                                        .values = values,
                                        .child_updates = updates.received(),
                                        .updates = updates.handed(),
                                        .panels = panels.window(),
                                        .storage = reflectors_.window()});
    for (const SweepSchedule::Step& step : steps) {
      launch(*device_, {step.count},
             typename Kernels::ReflectStrips{.shape = QrShape{window, origin, step.first, 1},
                                             .crossings = crossings_,
                                             .fronts = forest.fronts,
                                             .bands = bands_,
                                             .positions = positions_,
                                             .magnitudes = magnitudes,
                                             .updates = updates.handed(),
                                             .panels = panels.window(),
                                             .storage = reflectors_.window()});
      for (const auto [first, count, targets] : step.updates) {
        launch(*device_, {count * targets},
               typename Kernels::UpdateStrips{.shape = QrShape{window, origin, first, targets},
                                              .crossings = crossings_,
                                              .fronts = forest.fronts,
                                              .bands = bands_,
                                              .updates = updates.handed(),
                                              .panels = panels.window(),
                                              .storage = reflectors_.window()});
      }
    }
    launch(*device_, {fronts},
           typename Kernels::CheckRank{.shape = shape,
                                       .tolerance = rank_tolerance_,
                                       .fronts = forest.fronts,
                                       .magnitudes = magnitudes,
                                       .panels = panels.window(),
                                       .failure = failure});
    reflectors_.park(batch);
  };

  std::size_t batch = 0;
  for (const Stage& stage : panels_.staging().stages) {
    updates.begin(stage);
    const Window window = {panels.origin(stage), stage.handed.first, stage.received.first};
    for (; batch < batches_.stages.size() && batches_.stages[batch].first_front < stage.last_front; ++batch) {
      factor_batch(batches_.stages[batch], window, schedule_.steps[batch]);
    }
    updates.end(stage);
    panels.park(stage);
  }

  const int failed = failure.download().front();
  if (failed < 0) throw std::invalid_argument("the matrix holds a value that is not finite");
  if (failed < plan_->unknowns()) throw RankDeficient(plan_->normal.order[failed]);
  factored_ = true;
}

template <class Scalar>
void Qr<Scalar>::factor(std::span<const Scalar> values) {
  factor(Buffer<Scalar>::borrow(*device_, values));
}

template <class Scalar>
void Qr<Scalar>::solve(const Buffer<Scalar>& b, Buffer<Scalar>& x, int columns) {
  require_q(b.size(), x.size(), columns);
  const int work_rows = static_cast<int>(positions_.size());
  panels_.solve_after(x, columns, [&](int first, int some, Buffer<Scalar>& work) {
    for (const Stage& batch : batches_.stages) {
      reflectors_.fetch(batch);
      const int fronts = batch.last_front - batch.first_front;
      launch(*device_, {fronts * some},
             typename solver::kernels::Qr<Scalar>::ReflectRightHandSides{
                 .shape = QrShape{{}, reflectors_.origin(batch), batch.first_front, some},
                 .first_column = first,
                 .equations = plan_->equations(),
                 .work_rows = work_rows,
                 .fronts = panels_.forest().fronts,
                 .seats = seats_,
                 .loose = loose_,
                 .band_starts = band_starts_,
                 .bands = bands_,
                 .storage = reflectors_.window(),
                 .b = b,
                 .work = work});
    }
  });
}

template <class Scalar>
void Qr<Scalar>::solve(std::span<const Scalar> b, std::span<Scalar> x, int columns) {
  require_q(b.size(), x.size(), columns);
  const std::size_t equations = plan_->equations(), unknowns = plan_->unknowns();
  for (int first = 0; first < columns; first += Panels<Scalar>::columns_at_once) {
    const int some = std::min(columns - first, Panels<Scalar>::columns_at_once);
    Buffer<Scalar> solutions(*device_, some * unknowns);
    solve(Buffer<Scalar>::borrow(*device_, b.subspan(first * equations, some * equations)), solutions, some);
    solutions.download(x.subspan(first * unknowns, some * unknowns));
  }
}

template <class Scalar>
void Qr<Scalar>::solve_normal(Buffer<Scalar>& x, int columns) {
  require_factor();
  require_size("the right-hand side", x.size(), plan_->unknowns(), columns);
  panels_.solve(x, columns);
}

template <class Scalar>
SparseMatrix<Scalar> Qr<Scalar>::upper_factor() const {
  require_factor();
  return panels_.download_transposed();
}

template <class Scalar>
void Qr<Scalar>::require_factor() const {
  if (!factored_) throw std::logic_error("no matrix has been factored");
}

template <class Scalar>
void Qr<Scalar>::require_q(std::size_t b_size, std::size_t x_size, int columns) const {
  require_factor();
  if (!keeps_q_) throw std::logic_error("Q was not kept: use solve_normal");
  require_size("the right-hand side", b_size, plan_->equations(), columns);
  require_size("the solution", x_size, plan_->unknowns(), columns);
}

template class Qr<float>;
template class Qr<double>;

}  // namespace unclip
