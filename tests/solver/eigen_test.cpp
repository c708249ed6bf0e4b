#include "solver/eigen.h"

#include <gtest/gtest.h>

#include <Eigen/SparseCholesky>

#include "tests/support/devices.h"
#include "tests/support/matrices.h"

namespace unclip::testing {

using namespace solver;

namespace {

using Sparse = Eigen::SparseMatrix<double>;

// Left uncompressed, as insertion leaves it.
template <class Matrix = Sparse>
Matrix in_eigen(const SparseMatrix<double>& a, int extra_rows = 0) {
  Matrix matrix(a.rows + extra_rows, a.columns);
  for (const auto& [row, column, value] : entries_of(a)) matrix.insert(row, column) = value;
  for (int row = 0; row < extra_rows; ++row) matrix.insert(a.rows + row, 3 * row % a.columns) = 1;
  return matrix;
}

Eigen::MatrixXd random_columns(int rows, int columns) {
  return Eigen::MatrixXd::Map(random_vector(rows * columns, 1).data(), rows, columns);
}

// Code as a user of Eigen would write it.
template <class Solver>
Eigen::MatrixXd use_llt(const Sparse& a, const Eigen::MatrixXd& b) {
  Solver solver(a);
  EXPECT_EQ(solver.info(), Eigen::Success);
  const Eigen::MatrixXd lower = Sparse(solver.matrixL()), upper = Sparse(solver.matrixU());
  const Eigen::MatrixXd whole = Sparse(a.selfadjointView<Eigen::Lower>());
  EXPECT_LT((solver.permutationP() * whole * solver.permutationPinv() - lower.lazyProduct(upper)).norm(), 1e-13);

  Eigen::MatrixXd results(a.rows(), 5);
  results.leftCols(2) = solver.solve(b);
  results.col(2).setConstant(std::log(solver.determinant()));
  solver.analyzePattern(a);
  solver.factorize(2 * a);
  Eigen::VectorXd x = b.col(0);
  x = solver.solve(x);
  results.col(3) = x;
  results.col(4) = Sparse(solver.solve(Sparse(a.leftCols(1))));
  return results;
}

TEST(LargeEigenAdapter, ReplacesSimplicialLlt) {
  Sparse a = in_eigen(random_graph(50, 100, 1).matrix);
  a.coeffRef(0, 49) = 1000;  // above the diagonal, so not to be read
  const Eigen::MatrixXd b = random_columns(50, 2);
  EXPECT_LT((use_llt<unclip::SimplicialLLT<Sparse>>(a, b) - use_llt<Eigen::SimplicialLLT<Sparse>>(a, b)).norm(), 1e-12);
}

TEST(EigenAdapter, TakesOtherScalarsLayoutsAndTriangles) {
  using Other = Eigen::SparseMatrix<float, Eigen::RowMajor, long>;
  SimplicialLLT<Other, Eigen::Upper> solver(shared_device<OnCpu>());
  solver.compute(in_eigen<Other>({2, 2, {0, 2, 3}, {0, 1, 1}, {4, 2, 5}}));
  const Eigen::Vector2f x = solver.solve(Eigen::Vector2f(8, 12));
  EXPECT_TRUE(x.isApprox(Eigen::Vector2f(1, 2)));
}

TEST(EigenAdapter, SolvesLeastSquaresAsTheNormalEquationsDo) {
  const Sparse a = in_eigen(discs(1, 4, Stencil::laplacian).matrix, 20), normal = a.transpose() * a;
  const Eigen::MatrixXd b = random_columns(static_cast<int>(a.rows()), 2), projected = a.transpose() * b;
  SparseQR<Sparse, Eigen::COLAMDOrdering<int>> qr(shared_device<OnCpu>());
  ASSERT_EQ(qr.compute(a).info(), Eigen::Success);
  EXPECT_EQ(qr.rank(), a.cols());
  const Eigen::MatrixXd x = qr.solve(b), expected = Eigen::SimplicialLLT<Sparse>(normal).solve(projected);
  EXPECT_LT((x - expected).norm(), 1e-12);

  const Eigen::MatrixXd r = qr.matrixR(), permuted = Eigen::MatrixXd(a) * qr.colsPermutation();
  EXPECT_LT((r.transpose().lazyProduct(r) - permuted.transpose().lazyProduct(permuted)).norm(), 1e-12);
}

TEST(EigenAdapter, ReportsThroughInfo) {
  const auto full = [](const std::vector<double>& values) { return in_eigen({2, 2, {0, 2, 4}, {0, 1, 0, 1}, values}); };
  Eigen::VectorXd x = Eigen::VectorXd::Ones(2);
  SimplicialLLT<Sparse> llt(shared_device<OnCpu>());
  EXPECT_EQ(llt.compute(full({1, 2, 2, 1})).info(), Eigen::NumericalIssue);
  EXPECT_NE(llt.lastErrorMessage().find("positive definite"), std::string::npos);
  EXPECT_THROW(x = llt.solve(x), std::logic_error);
  EXPECT_EQ(llt.compute(full({1, 0, std::nan(""), 1})).info(), Eigen::InvalidInput);
  EXPECT_EQ(llt.compute(Sparse(2, 3)).info(), Eigen::InvalidInput);
  EXPECT_EQ(llt.compute(Sparse(0, 0)).info(), Eigen::Success);
  EXPECT_EQ(llt.compute(full({2, 1, 1, 2})).info(), Eigen::Success);
  llt.factorize(in_eigen({2, 2, {0, 1, 2}, {0, 1}, {1, 1}}));
  EXPECT_EQ(llt.info(), Eigen::InvalidInput);

  SparseQR<Sparse> qr(shared_device<OnCpu>());
  EXPECT_EQ(qr.compute(full({1, 2, 2, 4})).info(), Eigen::NumericalIssue);
  EXPECT_EQ(qr.compute(Sparse(2, 3)).info(), Eigen::InvalidInput);
}

}  // namespace
}  // namespace unclip::testing
