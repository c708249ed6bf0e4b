#include "pipeline/field/factorisation.h"

#include "kernels/pipeline/program.h"
#include "kernels/solver/program.h"
#include "solver/cholesky.h"
#include "solver/incomplete_cholesky.h"
#include "solver/qr.h"

namespace unclip::pipeline {

std::string_view field_matrix_source();

namespace kernels {
template <class Real>
struct FieldMatrix {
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

// Works on the normal equations.
template <class Real>
class MatrixFactorisation : public Factorisation {
 public:
  void factor(const Buffer<FieldTerms>& terms) final {
    Buffer<Real> values(grid_.device, plan_.matrix.indices.size());
    launch(grid_.device, items(grid_.shape.count),
           typename Kernels::AssembleMatrix{.grid = grid_.shape,
                                            .words = grid_.words,
                                            .nodes = grid_.nodes,
                                            .components = plan_.components,
                                            .terms = terms,
                                            .starts = starts_,
                                            .values = values});
    factor_values(values);
  }

  void solve(Buffer<float>& x) final {
    const int count = plan_.unknowns;
    Buffer<Real> wide(grid_.device, count);
    launch(grid_.device, items(count), typename Kernels::Widen{.count = count, .narrow = x, .wide = wide});
    solve_wide(wide);
    launch(grid_.device, items(count), typename Kernels::RoundToFloat{.count = count, .wide = wide, .narrow = x});
  }

 protected:
  MatrixFactorisation(const DeviceGrid& grid, const SystemPlan& plan)
      : grid_(grid), plan_(plan), starts_(Buffer<int>::borrow(grid.device, plan.matrix.starts)) {}

 private:
  using Kernels = kernels::FieldMatrix<Real>;

  virtual void factor_values(const Buffer<Real>& values) = 0;
  virtual void solve_wide(Buffer<Real>& x) = 0;

  const DeviceGrid& grid_;
  const SystemPlan& plan_;
  Buffer<int> starts_;
};

template <class Real>
class ByCholesky final : public MatrixFactorisation<Real> {
 public:
  ByCholesky(const DeviceGrid& grid, const SystemPlan& plan)
      : MatrixFactorisation<Real>(grid, plan),
        cholesky_(grid.device, plan.cholesky),
        name_(admit_stages(grid.device, "cholesky", cholesky_.parks_on_host())) {}

  bool is_exact() const override { return std::is_same_v<Real, double>; }
  std::string name() const override { return name_; }

 private:
  void factor_values(const Buffer<Real>& values) override { cholesky_.factor(values); }
  void solve_wide(Buffer<Real>& x) override { cholesky_.solve(x); }

  Cholesky<Real> cholesky_;
  std::string name_;
};

template <class Real>
class ByConjugateGradients final : public MatrixFactorisation<Real> {
 public:
  ByConjugateGradients(const DeviceGrid& grid, const SystemPlan& plan)
      : MatrixFactorisation<Real>(grid, plan), preconditioned_(grid.device, plan.matrix.view()) {}

  bool is_exact() const override { return false; }
  std::string name() const override { return "pcg"; }

 private:
  void factor_values(const Buffer<Real>& values) override { preconditioned_.factor(values); }
  void solve_wide(Buffer<Real>& x) override {
    preconditioned_.solve(x, 1, {.tolerance = std::is_same_v<Real, double> ? 1e-8 : 1e-5, .checks_residual = false});
  }

  IncompleteCholesky<Real> preconditioned_;
};

// The semi-normal equations R^T R x = b, which need no Q. Every node has evidence, so the rank is full.
class ByQr final : public Factorisation {
 public:
  ByQr(const DeviceGrid& grid, const SystemPlan& plan)
      : grid_(grid),
        plan_(plan),
        starts_(Buffer<int>::borrow(grid.device, plan.row_entry_starts)),
        qr_(grid.device, plan.qr, {.keep_q = false, .rank_tolerance = 0}),
        name_(admit_stages(grid.device, "qr", qr_.parks_on_host())) {}

  void factor(const Buffer<FieldTerms>& terms) override {
    Buffer<float> values(grid_.device, plan_.row_entries);
    launch(grid_.device, items(grid_.shape.count),
           kernels::stages::AssembleRows{.grid = grid_.shape,
                                         .words = grid_.words,
                                         .nodes = grid_.nodes,
                                         .components = plan_.components,
                                         .terms = terms,
                                         .starts = starts_,
                                         .values = values});
    qr_.factor(values);
  }

  void solve(Buffer<float>& x) override { qr_.solve_normal(x); }
  bool is_exact() const override { return false; }
  std::string name() const override { return name_; }

 private:
  const DeviceGrid& grid_;
  const SystemPlan& plan_;
  Buffer<int> starts_;
  Qr<float> qr_;
  std::string name_;
};

template <template <class> class By>
std::unique_ptr<Factorisation> in_widest_precision(const DeviceGrid& grid, const SystemPlan& plan) {
  if (grid.device.info().has_double) return std::make_unique<By<double>>(grid, plan);
  return std::make_unique<By<float>>(grid, plan);
}

}  // namespace

std::unique_ptr<Factorisation> make_factorisation(const DeviceGrid& grid, const SystemPlan& plan) {
  const Route route = plan.route;
  try {
    if (route.method == Method::cholesky) return in_widest_precision<ByCholesky>(grid, plan);
    if (route.method == Method::qr) return std::make_unique<ByQr>(grid, plan);
  } catch (const OutOfMemory&) {
    if (route.forced) throw;
  } catch (const std::bad_alloc&) {
    if (route.forced) throw;
  }
  return in_widest_precision<ByConjugateGradients>(grid, plan);
}

}  // namespace unclip::pipeline
