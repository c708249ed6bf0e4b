#include "pipeline/field/factorisation.h"

#include "kernels/pipeline/program.h"
#include "kernels/solver/program.h"
#include "pipeline/field/pattern.h"
#include "solver/cholesky.h"
#include "solver/incomplete_cholesky.h"
#include "solver/qr.h"

namespace unclip::pipeline {

std::string_view field_matrix_source();

namespace kernels {
template <class Real>
struct FieldMatrix {
  using Front = solver::Front;
  static constexpr Program program = {field_matrix_source, solver::kernels::scalar_definitions<Real>(), 128,
                                      std::is_same_v<Real, double>};
#include "kernels/pipeline/field_matrix.cl"
//
#include "generated/field_matrix_arguments.inc"
};
}  // namespace kernels

namespace {

// On the CPU, the host's memory is the device's, so that parking blocks there frees nothing.
std::string admit_stages(const Device& device, const std::string& method, bool parks_on_host) {
  if (!parks_on_host) return method;
  if (device.shares_host_memory()) throw OutOfMemory("the " + method + " factor does not fit in memory");
  return method + " in stages";
}

/// Has `solve` work on a copy of `x` in the precision of the matrix.
template <class Real>
void solve_widened(Device& device, Buffer<float>& x, const auto& solve) {
  if constexpr (std::is_same_v<Real, float>) {
    solve(x);
  } else {
    using Kernels = kernels::FieldMatrix<Real>;
    const int count = static_cast<int>(x.size());
    Buffer<Real> wide(device, count);
    launch(device, items(count), typename Kernels::Widen{.count = count, .narrow = x, .wide = wide});
    solve(wide);
    launch(device, items(count), typename Kernels::RoundToFloat{.count = count, .wide = wide, .narrow = x});
  }
}

template <class Real>
class ByCholesky final : public Factorisation {
 public:
  ByCholesky(const DeviceGrid& grid, const SystemPlan& plan)
      : grid_(grid),
        plan_(plan),
        rows_(Buffer<int>::borrow(grid.device, plan.fronts->rows)),
        cholesky_(grid.device, plan.fronts, memory_beside_entries()),
        name_(admit_stages(grid.device, "cholesky", cholesky_.parks_on_host())) {}

  void factor(const Buffer<FieldTerms>& terms) override {
    solver::EntryMap map = {Buffer<int>(grid_.device, plan_.unknowns + 1), Buffer<int>(grid_.device, entries())};
    Buffer<Real> values(grid_.device, entries());
    launch(grid_.device, items(grid_.shape.count),
           typename Kernels::AssembleForFronts{.grid = grid_.shape,
                                               .words = grid_.words,
                                               .nodes = grid_.nodes,
                                               .components = plan_.components,
                                               .terms = terms,
                                               .fronts = cholesky_.forest().fronts,
                                               .rows = rows_,
                                               .seats = seats(),
                                               .entry_starts = map.starts,
                                               .entry_rows = map.rows,
                                               .values = values});
    cholesky_.factor(map, values);
  }

  void solve(Buffer<float>& x) override {
    solve_widened<Real>(grid_.device, x, [&](Buffer<Real>& wide) { cholesky_.solve(wide); });
  }
  bool is_exact() const override { return std::is_same_v<Real, double>; }
  std::string name() const override { return name_; }

 private:
  using Kernels = kernels::FieldMatrix<Real>;
  using Seat = typename Kernels::Seat;

  std::size_t entries() const {
    const std::size_t of_node = Kernels::entries_of_u + (plan_.components - 1) * Kernels::entries_of_v;
    return of_node * grid_.shape.count;
  }

  std::size_t memory_beside_entries() const {
    const std::size_t needed = footprint(entries() * sizeof(Real)) + footprint(entries() * sizeof(int)) +
                               footprint((plan_.unknowns + 1) * sizeof(int)) + footprint(plan_.unknowns * sizeof(Seat));
    const std::size_t available = grid_.device.memory().available();
    if (needed >= available) throw OutOfMemory("the matrix does not fit in memory");
    return available - needed;
  }

  Buffer<Seat> seats() const {
    const solver::DeviceForest& forest = cholesky_.forest();
    Buffer<Seat> found(grid_.device, plan_.unknowns);
    launch(grid_.device, {static_cast<int>(forest.fronts.size())},
           typename Kernels::SeatUnknowns{.fronts = forest.fronts, .order = forest.order, .seats = found});
    return found;
  }

  const DeviceGrid& grid_;
  const SystemPlan& plan_;
  Buffer<int> rows_;
  Cholesky<Real> cholesky_;
  std::string name_;
};

template <class Real>
class ByConjugateGradients final : public Factorisation {
 public:
  ByConjugateGradients(const DeviceGrid& grid, const SystemPlan& plan)
      : ByConjugateGradients(grid, plan, matrix_pattern(grid.host, plan.components, grid.device.threads())) {}

  void factor(const Buffer<FieldTerms>& terms) override {
    Buffer<Real> values(grid_.device, entries_);
    launch(grid_.device, items(grid_.shape.count),
           typename kernels::FieldMatrix<Real>::AssembleMatrix{.grid = grid_.shape,
                                                               .words = grid_.words,
                                                               .nodes = grid_.nodes,
                                                               .components = components_,
                                                               .terms = terms,
                                                               .starts = starts_,
                                                               .values = values});
    preconditioned_.factor(values);
  }

  void solve(Buffer<float>& x) override {
    solve_widened<Real>(grid_.device, x, [&](Buffer<Real>& wide) {
      preconditioned_.solve(wide, 1,
                            {.tolerance = std::is_same_v<Real, double> ? 1e-8 : 1e-5, .checks_residual = false});
    });
  }
  bool is_exact() const override { return false; }
  std::string name() const override { return "pcg"; }

 private:
  ByConjugateGradients(const DeviceGrid& grid, const SystemPlan& plan, const FieldPattern& pattern)
      : grid_(grid),
        components_(plan.components),
        entries_(pattern.indices.size()),
        starts_(grid.device, pattern.starts),
        preconditioned_(grid.device, pattern.view()) {}

  const DeviceGrid& grid_;
  int components_;
  std::size_t entries_;
  Buffer<int> starts_;
  IncompleteCholesky<Real> preconditioned_;
};

// The semi-normal equations R^T R x = b, which need no Q. Every node has evidence, so the rank is full.
class ByQr final : public Factorisation {
 public:
  ByQr(const DeviceGrid& grid, const SystemPlan& plan)
      : grid_(grid),
        components_(plan.components),
        qr_(grid.device, plan_rows(*plan.fronts), {.keep_q = false, .rank_tolerance = 0}),
        name_(admit_stages(grid.device, "qr", qr_.parks_on_host())) {}

  void factor(const Buffer<FieldTerms>& terms) override {
    Buffer<float> values(grid_.device, qr_.plan().entry_positions.size());
    launch(grid_.device, items(grid_.shape.count),
           kernels::stages::AssembleRows{.grid = grid_.shape,
                                         .words = grid_.words,
                                         .nodes = grid_.nodes,
                                         .components = components_,
                                         .terms = terms,
                                         .starts = starts_,
                                         .values = values});
    qr_.factor(values);
  }

  void solve(Buffer<float>& x) override { qr_.solve_normal(x); }
  bool is_exact() const override { return false; }
  std::string name() const override { return name_; }

 private:
  /// Also sets `starts_`.
  std::shared_ptr<const QrPlan> plan_rows(const Plan& fronts) {
    HostArray<int> node_starts;
    const FieldPattern rows = rows_pattern(grid_.host, components_, grid_.device.threads(), node_starts);
    starts_ = Buffer<int>(grid_.device, node_starts);
    return std::make_shared<QrPlan>(make_qr_plan(rows.view(), fronts, grid_.device.threads()));
  }

  const DeviceGrid& grid_;
  int components_;
  Buffer<int> starts_;  // the first entry of each node's rows
  Qr<float> qr_;
  std::string name_;
};

template <template <class> class By>
std::unique_ptr<Factorisation> in_widest_precision(const DeviceGrid& grid, const SystemPlan& plan) {
  if (grid.device.info().has_double) return std::make_unique<By<double>>(grid, plan);
  return std::make_unique<By<float>>(grid, plan);
}

}  // namespace

std::unique_ptr<Factorisation> make_factorisation(const DeviceGrid& grid, const SystemPlan& plan, Method method) {
  try {
    if (method == Method::cholesky) return in_widest_precision<ByCholesky>(grid, plan);
    if (method == Method::qr) return std::make_unique<ByQr>(grid, plan);
  } catch (const OutOfMemory&) {
    if (plan.route.forced) throw;
  } catch (const std::bad_alloc&) {
    if (plan.route.forced) throw;
  }
  return in_widest_precision<ByConjugateGradients>(grid, plan);
}

}  // namespace unclip::pipeline
