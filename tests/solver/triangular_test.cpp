// What only the triangular solver does. methods_test.cpp has what it shares with the other methods.
#include "solver/triangular.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>

#include "solver/entries.h"
#include "tests/solver/each_backend.h"
#include "tests/solver/oracle.h"
#include "tests/support/matrices.h"

namespace unclip::testing {

using namespace solver;

namespace {

// The entries that the solver is to use, or their transpose.
SparseMatrix<double> part_of(const SparseMatrix<double>& a, Triangle triangle, Diagonal diagonal, bool transposed) {
  std::vector<Entry<double>> kept;
  for (auto [row, column, value] : entries_of(a)) {
    if (triangle == Triangle::lower ? column > row : column < row) continue;
    if (transposed) std::swap(row, column);
    kept.push_back({row, column, row == column && diagonal == Diagonal::unit ? 1 : value});
  }
  return matrix_from_entries<double>(a.rows, a.rows, kept);
}

// Without symmetry, so that mistaking a triangle for the other's transpose shows.
SparseMatrix<double> scrambled(SparseMatrix<double> a) {
  a.values = random_vector(a.values.size(), 1);
  for (double& value : a.values) value /= 4;
  for (int row = 0; row < a.rows; ++row) a.values[diagonal_entry(a, row)] += row % 2 ? 2 : -2;
  return a;
}

void check_every_form(Device& device, const SparseMatrix<double>& a, int columns) {
  const std::vector<double> truth = random_vector(columns * a.rows, 2);
  for (const Triangle triangle : {Triangle::lower, Triangle::upper}) {
    for (const Diagonal diagonal : {Diagonal::stored, Diagonal::unit}) {
      TriangularSolver<double> solver(device, a.pattern(), triangle, diagonal);
      solver.set_values(a.values);
      std::vector<double> x = multiply(part_of(a, triangle, diagonal, false), truth);
      solver.solve(x, columns);
      EXPECT_LT(largest_difference(x, truth), 1e-13);
      x = multiply(part_of(a, triangle, diagonal, true), truth);
      solver.solve_transposed(x, columns);
      EXPECT_LT(largest_difference(x, truth), 1e-13);
    }
  }
}

int row_without_diagonal(TriangularSolver<double> solver, const std::vector<double>& values) {
  try {
    solver.set_values(values);
  } catch (const ZeroDiagonal& error) {
    return error.row;
  }
  return -1;
}

class TriangularOn : public OnEachBackend {};
class LargeTriangularOn : public OnEachBackend {};
INSTANTIATE_ON_EACH_BACKEND(TriangularOn);
INSTANTIATE_ON_EACH_BACKEND(LargeTriangularOn);

TEST_P(TriangularOn, SolvesEveryForm) { check_every_form(device(), scrambled(random_graph(12, 20, 1).matrix), 2); }

TEST_P(TriangularOn, SharesAWideWaveAmongGroups) {
  const int rows = GetParam() == OnCpu::name ? 70000 : 600;
  const SparseMatrix<double> a = scrambled(tree_graph(rows, [](int i) { return i < 3 ? i - 1 : 2; }).matrix);
  TriangularSolver<double> solver(device(), a.pattern(), Triangle::lower);
  ASSERT_GT(solver.plan().sweeps.back().groups, 1);
  solver.set_values(a.values);
  const std::vector<double> truth = random_vector(2 * a.rows, 2);
  std::vector<double> x = multiply(part_of(a, Triangle::lower, Diagonal::stored, false), truth);
  solver.solve(x, 2);
  EXPECT_LT(largest_difference(x, truth), 1e-14);
}

// The one column has an entry in every row, which a whole group sorts.
TEST_P(TriangularOn, SortsADenseColumn) {
  const SparseMatrix<double> a = scrambled(tree_graph(600, [](int i) { return i == 0 ? -1 : 0; }).matrix);
  TriangularSolver<double> solver(device(), a.pattern(), Triangle::lower);
  solver.set_values(a.values);
  std::vector<double> x = random_vector(a.rows, 2), b = x;
  solver.solve_transposed(x);
  const WaveTriangle triangle(device(), {Buffer<int>(device(), a.starts), Buffer<int>(device(), a.indices)},
                              Triangle::lower);
  EXPECT_TRUE(std::ranges::is_sorted(triangle.mirrors.download(), {}, &Mirror::row));
  EXPECT_LT(largest_difference(multiply(part_of(a, Triangle::lower, Diagonal::stored, true), x), b), 1e-13);
}

TEST_P(TriangularOn, TakesAPatternFromTheDeviceAndNamesAMalformedRow) {
  const auto analyse = [&](const std::vector<int>& starts, const std::vector<int>& indices) {
    return TriangularSolver<double>(device(), {Buffer<int>(device(), starts), Buffer<int>(device(), indices)},
                                    Triangle::lower);
  };
  TriangularSolver<double> solver = analyse({0, 1, 3}, {0, 0, 1});
  solver.set_values(std::vector{2.0, 1.0, 4.0});
  std::vector<double> x = {2, 9};
  solver.solve(x);
  EXPECT_EQ(x, (std::vector{1.0, 2.0}));

  const auto refusal = [](const char* cause) {
    return ::testing::ThrowsMessage<std::invalid_argument>(::testing::HasSubstr(cause));
  };
  EXPECT_THAT([&] { analyse({0, 1, 3}, {0, 1, 0}); }, refusal("row 1 of the matrix has unsorted"));
  EXPECT_THAT([&] { analyse({0, 1, 3}, {-1, 0, 1}); }, refusal("row 0 of the matrix has a column out of range"));
  EXPECT_THAT([&] { analyse({0, 1, 3}, {0, 0, 2}); }, refusal("row 1 of the matrix has a column out of range"));
  EXPECT_THAT([&] { analyse({0, 9, 3}, {0, 0, 1}); }, refusal("row 0 of the matrix has a start out of order"));
  EXPECT_THAT([&] { analyse({0, 1, 2}, {0, 0, 1}); }, refusal("a start for each row"));
  EXPECT_THROW(analyse({}, {}), std::invalid_argument);
}

TEST_P(LargeTriangularOn, FindsTheWavesThatASweepOverTheRowsFinds) {
  const SparseMatrix<double> a = random_graph(9000, 20000, 3).matrix;
  std::vector<int> expected(a.rows), found(a.rows, -1);
  for (int row = 0; row < a.rows; ++row) {
    for (const int column : a.pattern().row(row)) {
      if (column < row) expected[row] = std::max(expected[row], expected[column] + 1);
    }
  }
  const Buffer<int> starts(device(), a.starts), indices(device(), a.indices);
  const WavePlan plan = WaveTriangle(device(), {starts, indices}, {.direction = 1, .colours = 1}, {}).plan();
  for (int wave = 0; wave < plan.waves(); ++wave) {
    for (int at = plan.wave_starts[wave]; at < plan.wave_starts[wave + 1]; ++at) found[plan.order[at]] = wave;
  }
  EXPECT_EQ(found, expected);
}

TEST_P(LargeTriangularOn, SolvesEveryFormWithWideAndThinWaves) {
  check_every_form(device(), scrambled(random_graph(10000, 30000, 1).matrix), 9);
}

TEST_P(LargeTriangularOn, TakesAChainInFewLaunchesAndNeverWaits) {
  const SparseMatrix<double> a = scrambled(tree_graph(20000, [](int i) { return i - 1; }).matrix);
  TriangularSolver<double> solver(device(), a.pattern(), Triangle::lower);
  solver.set_values(a.values);
  ASSERT_EQ(solver.plan().waves(), a.rows);
  const std::vector<double> truth = random_vector(a.rows, 2);
  Buffer<double> x(device(), multiply(part_of(a, Triangle::lower, Diagonal::stored, true), truth));

  const Traffic before = device().traffic();
  solver.solve_transposed(x);
  EXPECT_LE(device().traffic().launches - before.launches, 5);
  EXPECT_EQ(device().traffic().downloaded_bytes, before.downloaded_bytes);
  EXPECT_EQ(device().traffic().uploaded_bytes, before.uploaded_bytes);
  EXPECT_LT(largest_difference(x.download(), truth), 1e-14);
}

TEST_P(TriangularOn, NamesTheRowOfAZeroOrMissingDiagonal) {
  const SparseMatrix<double> zero = {3, 3, {0, 2, 4, 5}, {0, 1, 1, 2, 2}, {0, 1, 1, 1, 1}};
  const SparseMatrix<double> missing = {3, 3, {0, 1, 2, 4}, {0, 0, 1, 2}, {1, 1, 1, 1}};
  EXPECT_EQ(row_without_diagonal({device(), zero.pattern(), Triangle::upper}, zero.values), 0);
  EXPECT_EQ(row_without_diagonal({device(), missing.pattern(), Triangle::lower}, missing.values), 1);
  EXPECT_EQ(row_without_diagonal({device(), missing.pattern(), Triangle::lower, Diagonal::unit}, missing.values), -1);
}

TEST_P(TriangularOn, ReadsBackTheMatrixWithItsPermutation) {
  const SparseMatrix<double> a = scrambled(random_graph(12, 20, 2).matrix);
  TriangularSolver<double> solver(device(), a.pattern(), Triangle::upper);
  solver.set_values(a.values);
  std::vector<Entry<double>> entries = entries_of(solver.upper_factor());
  for (auto& [row, column, value] : entries) {
    ASSERT_LE(row, column);
    row = solver.plan().order[row], column = solver.plan().order[column];
  }
  EXPECT_EQ(dense(matrix_from_entries<double>(a.rows, a.rows, entries)),
            dense(part_of(a, Triangle::upper, Diagonal::stored, true)));
}

}  // namespace
}  // namespace unclip::testing
