#include <SuiteSparseQR_C.h>
#include <omp.h>

#include <algorithm>
#include <numeric>
#include <stdexcept>

#include "bench/solver/contender.h"
#include "solver/qr/normal_pattern.h"

extern "C" void openblas_set_num_threads(int threads);

namespace unclip::bench {

using namespace solver;

namespace {

// SuiteSparse's OpenMP threads and those of OpenBLAS fight for the cores, so only one kind runs at a time.
class Threads {
 public:
  explicit Threads(bool in_blas) {
    openblas_set_num_threads(in_blas ? omp_get_max_threads() : 1);
    omp_set_max_active_levels(in_blas ? 0 : 1);
  }
  Threads(const Threads&) = delete;
  ~Threads() { omp_set_max_active_levels(1); }
};

template <class Index>
cholmod_sparse sparse_view(std::size_t rows, const std::vector<Index>& starts, const std::vector<Index>& indices,
                           const std::vector<double>& values) {
  cholmod_sparse view = {};
  view.nrow = rows, view.ncol = starts.size() - 1, view.nzmax = values.size();
  view.p = const_cast<Index*>(starts.data()), view.i = const_cast<Index*>(indices.data());
  view.x = const_cast<double*>(values.data());
  view.itype = sizeof(Index) == sizeof(int) ? CHOLMOD_INT : CHOLMOD_LONG;
  view.xtype = CHOLMOD_REAL, view.sorted = view.packed = 1;
  return view;
}

cholmod_dense right_hand_sides(const Problem& problem) {
  cholmod_dense view = {};
  view.nrow = view.d = problem.matrix.rows, view.ncol = problem.columns, view.nzmax = problem.b.size();
  view.x = const_cast<double*>(problem.b.data());
  view.xtype = CHOLMOD_REAL;
  return view;
}

const double* values_of(const cholmod_dense* solution) {
  if (!solution) throw std::runtime_error("SuiteSparse found no solution");
  return static_cast<const double*>(solution->x);
}

Trial cholmod(const Problem& problem, bool geometric, bool in_blas) {
  const SparseMatrix<double>& a = problem.matrix;
  cholmod_sparse matrix = sparse_view(a.rows, a.starts, a.indices, a.values);
  matrix.stype = 1;
  cholmod_dense b = right_hand_sides(problem);
  cholmod_common common;
  cholmod_start(&common);
  common.nmethods = geometric ? 1 : 0;  // by default it tries METIS too, when AMD fills much
  if (geometric) common.method[0].ordering = CHOLMOD_GIVEN;

  Trial trial;
  Stopwatch watch;
  std::vector<int> order = geometric ? geometric_order(a.pattern(), problem.points) : std::vector<int>();
  const Threads threads(in_blas);
  cholmod_factor* factor = cholmod_analyze_p(&matrix, order.data(), nullptr, 0, &common);
  trial.analysis = watch.lap();
  cholmod_factorize(&matrix, factor, &common);
  trial.factor = watch.lap();
  cholmod_dense* x = cholmod_solve(CHOLMOD_A, factor, &b, &common);
  trial.solve = watch.lap();

  trial.x.assign(values_of(x), values_of(x) + problem.x.size());
  cholmod_free_dense(&x, &common);
  cholmod_free_factor(&factor, &common);
  cholmod_finish(&common);
  return trial;
}

// Its quickest way, which applies Q as it goes and keeps none. The clock stops while the matrix is put by columns.
Trial spqr(const Problem& problem, bool geometric, bool in_blas) {
  const SparseMatrix<double>& a = problem.matrix;
  Trial trial;
  std::vector<int> order(a.columns);
  std::iota(order.begin(), order.end(), 0);
  Stopwatch watch;
  if (geometric) {
    const Lists normal = normal_pattern(a.pattern(), omp_get_max_threads());
    order = geometric_order({a.columns, a.columns, normal.starts, normal.items}, problem.points);
  }
  trial.analysis = watch.lap();

  const Lists rows = rows_by_column(a.pattern(), 1);
  std::vector<SuiteSparse_long> starts = {0}, indices;
  std::vector<double> values;
  for (const int column : order) {
    for (const int row : rows[column]) {
      const std::span entries = a.pattern().row(row);
      indices.push_back(row);
      values.push_back(a.values[a.starts[row] + (std::ranges::find(entries, column) - entries.begin())]);
    }
    starts.push_back(std::ssize(indices));
  }
  cholmod_sparse matrix = sparse_view(a.rows, starts, indices, values);
  cholmod_dense b = right_hand_sides(problem);
  cholmod_common common;
  cholmod_l_start(&common);
  const Threads threads(in_blas);

  watch.lap();
  cholmod_dense* x = SuiteSparseQR_C_backslash(geometric ? SPQR_ORDERING_FIXED : SPQR_ORDERING_DEFAULT,
                                               SPQR_DEFAULT_TOL, &matrix, &b, &common);
  trial.factor = watch.lap() - 1000 * common.SPQR_analyze_time;
  trial.analysis += 1000 * common.SPQR_analyze_time;

  trial.x.resize(problem.x.size());
  for (std::size_t i = 0; i < trial.x.size(); ++i) trial.x[i - i % a.columns + order[i % a.columns]] = values_of(x)[i];
  cholmod_l_free_dense(&x, &common);
  cholmod_l_finish(&common);
  return trial;
}

}  // namespace

void enter_suitesparse(Contenders& contenders) {
  for (const bool geometric : {false, true}) {
    for (const bool in_blas : {false, true}) {
      const std::string settings = std::string(geometric ? ", geometric" : "") + (in_blas ? ", BLAS threads" : "");
      contenders.push_back({Method::cholesky, "CHOLMOD" + settings,
                            [=](const Problem& problem) { return cholmod(problem, geometric, in_blas); }, false,
                            INT_MAX, geometric});
      contenders.push_back({Method::qr, "SPQR" + settings,
                            [=](const Problem& problem) { return spqr(problem, geometric, in_blas); }, false, INT_MAX,
                            geometric});
    }
  }
}

}  // namespace unclip::bench
