#include "examples/methods.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <sstream>

#include "solver/arguments.h"
#include "solver/cholesky.h"
#include "solver/dense_cholesky.h"
#include "solver/entries.h"
#include "solver/incomplete_cholesky.h"
#include "solver/qr.h"

namespace unclip {

using namespace solver;

namespace {

constexpr double asymmetry_of_rounding = 1e-14;  // relative to the diagonal
constexpr double largest_correction = 1e-2;      // relative to the solution

std::string text(const auto&... parts) { return (std::ostringstream() << ... << parts).str(); }

double value_at(const SparseMatrix<double>& a, int row, int column) {
  const std::span<const int> columns = a.pattern().row(row);
  const auto found = std::ranges::lower_bound(columns, column);
  return found != columns.end() && *found == column ? a.values[a.starts[row] + (found - columns.begin())] : 0;
}

// The symmetric solvers read only one of each two mirrored values, so they would not notice a difference.
SparseMatrix<double> symmetric(const SparseMatrix<double>& a) {
  if (a.rows != a.columns) throw std::invalid_argument("the matrix is not square: use --method qr");
  std::vector<double> scales(a.rows);
  for (int row = 0; row < a.rows; ++row) scales[row] = std::sqrt(std::abs(value_at(a, row, row)));
  std::vector<Entry<double>> halves;
  const Pattern pattern = a.pattern();
  for (int row = 0; row < a.rows; ++row) {
    for (const int column : pattern.row(row)) {
      const double value = value_at(a, row, column), mirror = value_at(a, column, row);
      if (std::abs(value - mirror) > asymmetry_of_rounding * scales[row] * scales[column]) {
        throw std::invalid_argument(
            text("the matrix is not symmetric, in row ", row + 1, " and column ", column + 1,
                 ", and this method needs it symmetric and positive definite: use --method qr"));
      }
      halves.insert(halves.end(), {{row, column, value / 2}, {column, row, value / 2}});
    }
  }
  return matrix_from_entries<double>(a.rows, a.columns, halves);
}

std::vector<double> residual(const Problem& problem, const std::vector<double>& x) {
  const SparseMatrix<double>& a = problem.a;
  std::vector<double> r = problem.b;
  for (std::size_t first = 0; first < r.size(); first += a.rows) {
    for (int row = 0; row < a.rows; ++row) {
      long double sum = r[first + row];
      for (int entry = a.starts[row]; entry < a.starts[row + 1]; ++entry) {
        sum -= static_cast<long double>(a.values[entry]) * x[first + a.indices[entry]];
      }
      r[first + row] = static_cast<double>(sum);
    }
  }
  return r;
}

// One step of iterative refinement. Its correction estimates the error, and so exposes a singular matrix whose last
// pivot was rounded to a tiny positive number.
Solution solve_and_refine(const Problem& problem, const std::function<void(std::span<double>)>& solve) {
  std::vector<double> x = problem.b;
  solve(x);
  require_finite("the solution", x);
  std::vector<double> correction = residual(problem, x);
  solve(correction);
  double size = 0, change = 0;
  for (std::size_t i = 0; i < x.size(); ++i) {
    size = std::max(size, std::abs(x[i]));
    change = std::max(change, std::abs(correction[i]));
    x[i] += correction[i];
  }
  if (change > largest_correction * size) {
    throw SolverError("the matrix is not positive definite to within double precision: it is singular, or nearly");
  }
  return {std::move(x), text("refinement changed the solution by ", change)};
}

Solution by_cholesky(Device& device, const Problem& problem) {
  const SparseMatrix<double> a = symmetric(problem.a);
  Cholesky<double> cholesky(device, std::make_shared<Plan>(make_plan(a.pattern(), device.threads())));
  cholesky.factor(a.values);
  Solution solution = solve_and_refine(problem, [&](std::span<double> x) { cholesky.solve(x, problem.columns); });
  if (cholesky.parks_on_host()) solution.report += "; the factor was parked on the host";
  return solution;
}

Solution by_qr(Device& device, const Problem& problem) {
  Qr<double> qr(device, std::make_shared<QrPlan>(make_qr_plan(problem.a.pattern(), device.threads())));
  qr.factor(problem.a.values);
  std::vector<double> x(std::size_t{1} * problem.a.columns * problem.columns);
  qr.solve(problem.b, x, problem.columns);
  return {std::move(x), text("full rank", qr.parks_on_host() ? "; the factors were parked on the host" : "")};
}

Solution by_conjugate_gradients(Device& device, const Problem& problem) {
  const SparseMatrix<double> a = symmetric(problem.a);
  IncompleteCholesky<double> pcg(device, a.pattern());
  pcg.factor(a.values);
  std::vector<double> x = problem.b;
  const auto [iterations, relative_residual, shift] = pcg.solve(x, problem.columns);
  return {std::move(x), text(iterations, " iterations, relative residual ", relative_residual, ", shift ", shift)};
}

Solution by_dense_cholesky(Device& device, const Problem& problem) {
  const SparseMatrix<double> a = symmetric(problem.a);
  const std::size_t size = a.rows;
  std::vector<double> elements(size * size);
  const Pattern pattern = a.pattern();
  for (int row = 0; row < a.rows; ++row) {
    for (const int column : pattern.row(row)) elements[row * size + column] = value_at(a, row, column);
  }
  DenseCholesky<double> cholesky(device);
  cholesky.compute(elements, a.rows);
  return solve_and_refine(problem, [&](std::span<double> x) { cholesky.solve(x, problem.columns); });
}

}  // namespace

const std::map<std::string, Method>& methods() {
  static const std::map<std::string, Method> all = {
      {"cholesky", by_cholesky}, {"qr", by_qr}, {"pcg", by_conjugate_gradients}, {"dense", by_dense_cholesky}};
  return all;
}

}  // namespace unclip
