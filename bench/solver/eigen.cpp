#include <Eigen/SparseCholesky>
#include <Eigen/SparseQR>

#include "bench/solver/contender.h"

namespace unclip::bench {
namespace {

using Sparse = Eigen::SparseMatrix<double>;

template <class Solver>
Trial time_solver(const Problem& problem) {
  const SparseMatrix<double>& a = problem.matrix;
  const Sparse matrix = Eigen::Map<const Eigen::SparseMatrix<double, Eigen::RowMajor>>(
      a.rows, a.columns, std::ssize(a.values), a.starts.data(), a.indices.data(), a.values.data());
  const Eigen::MatrixXd b = Eigen::MatrixXd::Map(problem.b.data(), a.rows, problem.columns);
  Trial trial;
  Stopwatch watch;
  Solver solver;
  solver.analyzePattern(matrix);
  trial.analysis = watch.lap();
  solver.factorize(matrix);
  trial.factor = watch.lap();
  const Eigen::MatrixXd x = solver.solve(b);
  trial.solve = watch.lap();
  trial.x.assign(x.data(), x.data() + x.size());
  return trial;
}

}  // namespace

void enter_eigen(Contenders& contenders) {
  contenders.push_back(
      {Method::cholesky, "Eigen SimplicialLLT", time_solver<Eigen::SimplicialLLT<Sparse>>, false, 20000});
  contenders.push_back(
      {Method::qr, "Eigen SparseQR", time_solver<Eigen::SparseQR<Sparse, Eigen::COLAMDOrdering<int>>>, false, 2000});
}

}  // namespace unclip::bench
