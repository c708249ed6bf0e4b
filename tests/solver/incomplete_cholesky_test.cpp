// What only IC(0) and conjugate gradients do. methods_test.cpp has what they share with the other methods.
#include "solver/incomplete_cholesky.h"

#include <gtest/gtest.h>

#include <cmath>
#include <numeric>

#include "tests/solver/each_backend.h"
#include "tests/solver/oracle.h"
#include "tests/support/matrices.h"

namespace unclip::testing {

using namespace solver;

namespace {

// Kershaw's matrix: positive definite, yet its last pivot in IC(0) is -5.
SparseMatrix<double> kershaw() {
  return {4, 4, {0, 3, 6, 9, 12}, {0, 1, 3, 0, 1, 2, 1, 2, 3, 0, 2, 3}, {3, -2, 2, -2, 3, -2, -2, 3, -2, 2, -2, 3}};
}

IncompleteCholesky<double> factored(Device& device, const SparseMatrix<double>& a,
                                    Wavefronts wavefronts = Wavefronts::kept) {
  IncompleteCholesky<double> solver(device, a.pattern(), wavefronts);
  solver.factor(a.values);
  return solver;
}

// The definition of IC(0).
void expect_exact_on_the_pattern(const IncompleteCholesky<double>& solver, const SparseMatrix<double>& a) {
  const SparseMatrix<double> upper = solver.upper_factor();
  require_valid(upper.pattern(), 1);
  EXPECT_EQ(2 * upper.values.size(), a.values.size() + a.rows);
  const std::vector<double> product = dense_square(upper, solver.plan().order);
  for (const auto& [row, column, value] : entries_of(a)) {
    ASSERT_NEAR(product[column * a.rows + row], row == column ? value * (1 + solver.shift()) : value, 1e-13);
  }
}

double relative_residual(const SparseMatrix<double>& a, const std::vector<double>& x, const std::vector<double>& b) {
  const std::vector<double> product = multiply(a, x);
  double squares = 0;
  for (int row = 0; row < a.rows; ++row) squares += std::pow(b[row] - product[row], 2);
  return std::sqrt(squares / std::inner_product(b.begin(), b.end(), b.begin(), 0.0));
}

class IncompleteCholeskyOn : public OnEachBackend {};
class LargeIncompleteCholeskyOn : public OnEachBackend {};
INSTANTIATE_ON_EACH_BACKEND(IncompleteCholeskyOn);
INSTANTIATE_ON_EACH_BACKEND(LargeIncompleteCholeskyOn);

TEST_P(LargeIncompleteCholeskyOn, RefusesASystemWithoutASolution) {
  const SparseMatrix<double> chain = {3, 3, {0, 2, 5, 7}, {0, 1, 0, 1, 2, 1, 2}, {1, -1, -1, 2, -1, -1, 1}};
  std::vector<double> x = {1, 0, 0};
  EXPECT_THROW(factored(device(), chain).solve(std::span(x), 1), SolverError);
}

TEST_P(IncompleteCholeskyOn, EqualsTheMatrixOnItsPattern) {
  for (const System& system : {random_graph(30, 120, 1), discs(1, 7, Stencil::bilaplacian)}) {
    for (const Wavefronts wavefronts : {Wavefronts::kept, Wavefronts::wrapped}) {
      expect_exact_on_the_pattern(factored(device(), system.matrix, wavefronts), system.matrix);
    }
  }
}

TEST_P(IncompleteCholeskyOn, ShiftsOnBreakdownAndStillSolvesTheUnshiftedSystem) {
  SparseMatrix<double> a = kershaw();
  IncompleteCholesky<double> solver = factored(device(), a);
  expect_exact_on_the_pattern(solver, a);
  const std::vector<double> truth = {1, 2, 3, 4};
  std::vector<double> x = multiply(a, truth);
  EXPECT_EQ(solver.solve(x).shift, 0.25);  // the first power of two above 2 / sqrt(3) - 1
  EXPECT_LT(largest_difference(x, truth), 1e-12);

  for (int row = 0; row < a.rows; ++row) a.values[diagonal_entry(a, row)] = 5;
  solver.factor(a.values);
  EXPECT_EQ(solver.shift(), 0);
}

TEST_P(IncompleteCholeskyOn, RefusesMatricesThatAreNotPositiveDefinite) {
  SparseMatrix<double> a = kershaw();
  a.values[diagonal_entry(a, 2)] = -1;
  try {
    factored(device(), a);
    FAIL();
  } catch (const NotPositiveDefinite& error) {
    EXPECT_EQ(error.column, 2);
  }
  EXPECT_THROW(factored(device(), {2, 2, {0, 2, 4}, {0, 1, 0, 1}, {1, 100, 100, 1}}), NotPositiveDefinite);
  std::vector<double> x = {1, -1};
  EXPECT_THROW(factored(device(), {2, 2, {0, 2, 4}, {0, 1, 0, 1}, {1, 2, 2, 1}}).solve(x), SolverError);
}

TEST_P(LargeIncompleteCholeskyOn, FindsNoSolutionWhereThereIsNone) {
  for (unsigned seed = 0; seed < 5; ++seed) {
    SparseMatrix<double> a = random_graph(50, 200, seed).matrix;
    for (int row = 0; row < a.rows; ++row) a.values[diagonal_entry(a, row)] -= 0.1;  // now its rows sum to zero
    std::vector<double> x = random_vector(a.rows, seed);
    EXPECT_THROW(factored(device(), a).solve(x, 1, {.most_iterations = 400}), SolverError) << "seed " << seed;
  }
}

TEST_P(LargeIncompleteCholeskyOn, StopsAtTheToleranceAndFailsShortOfIt) {
  const SparseMatrix<double> a = discs(1, 12, Stencil::bilaplacian).matrix;
  const IncompleteCholesky<double> solver = factored(device(), a);
  const std::vector<double> b = random_vector(a.rows, 1);
  std::vector<double> x = b;
  const IterationReport report = solver.solve(x, 1, {.tolerance = 1e-6});
  EXPECT_LE(report.residual, 1e-6);
  EXPECT_NEAR(report.residual, relative_residual(a, x, b), 1e-10);
  x = b;
  EXPECT_EQ(solver.solve(x, 1, {1e-6, report.iterations}).residual, report.residual);
  try {
    x = b;
    solver.solve(x, 1, {1e-6, report.iterations - 1});
    FAIL();
  } catch (const NotConverged& error) {
    EXPECT_EQ(error.iterations, report.iterations - 1);
    EXPECT_GT(error.residual, 1e-6);
  }
  EXPECT_THROW(solver.solve(x, 1, {.tolerance = 0}), std::invalid_argument);
}

TEST_P(LargeIncompleteCholeskyOn, StartsFromAGuess) {
  const SparseMatrix<double> a = discs(1, 12, Stencil::bilaplacian).matrix;
  const IncompleteCholesky<double> solver = factored(device(), a);
  const std::vector<double> truth = random_vector(2 * a.rows, 1), b = multiply(a, truth);
  std::vector<double> x(b.size());
  const int from_nothing = solver.improve(b, x, 2, {.tolerance = 1e-10}).iterations;
  EXPECT_EQ(solver.improve(b, x, 2, {.tolerance = 1e-10}).iterations, 0);

  Buffer<double> guess(device(), x);
  EXPECT_LT(solver.improve(Buffer<double>(device(), b), guess, 2, {.tolerance = 1e-13}).iterations, from_nothing);
  EXPECT_LT(largest_difference(guess.download(), truth), 1e-10);
}

TEST_P(LargeIncompleteCholeskyOn, SolvesARaggedDomeInWideWavesWithinItsMemory) {
  const SparseMatrix<double> a = ragged(200, Stencil::bilaplacian, 1).matrix;
  const std::vector<double> truth = random_vector(a.rows, 1);
  const Buffer<double> values(device(), a.values);
  Buffer<double> x(device(), multiply(a, truth));
  const std::size_t callers = device().memory().in_use(), at_first = device().traffic().downloaded_bytes;
  device().memory().reset_peak();

  IncompleteCholesky<double> solver(device(), a.pattern(), Wavefronts::wrapped);
  const std::size_t downloaded = device().traffic().downloaded_bytes;
  EXPECT_LT(downloaded - at_first, a.rows / 4);  // the sizes of the waves, and nothing for each row
  solver.factor(values);
  const IterationReport report = solver.solve(x, 1, {.tolerance = 1e-11});
  EXPECT_LE(device().memory().peak() - callers, solver.peak_bytes(a.rows, a.values.size()));
  EXPECT_LT(solver.peak_bytes(a.rows, a.values.size()), 256 * a.rows);
  EXPECT_LT(device().traffic().downloaded_bytes - downloaded, 8 * report.iterations);
  EXPECT_LT(solver.plan().waves(), 64);
  EXPECT_LT(largest_difference(x.download(), truth), 1e-7);
}

TEST_P(LargeIncompleteCholeskyOn, WrapsAnIrregularGraphIntoFewWaves) {
  const SparseMatrix<double> a = random_graph(3000, 18000, 1).matrix;
  const IncompleteCholesky<double> solver = factored(device(), a, Wavefronts::wrapped);
  EXPECT_LE(solver.plan().waves(), 14);
  const std::vector<double> truth = random_vector(a.rows, 1);
  std::vector<double> x = multiply(a, truth);
  solver.solve(x);
  EXPECT_LT(largest_difference(x, truth), 1e-10);
}

TEST_P(IncompleteCholeskyOn, SumsOverSeveralGroups) {
  const SparseMatrix<double> a = random_graph(300, 0, 1).matrix;
  const std::vector<double> truth = random_vector(a.rows, 1);
  std::vector<double> x = multiply(a, truth);
  EXPECT_EQ(factored(device(), a).solve(x).iterations, 1);
  EXPECT_LT(largest_difference(x, truth), 1e-14);
}

}  // namespace
}  // namespace unclip::testing
