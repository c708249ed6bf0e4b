#include "solver/qr.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cmath>
#include <limits>

#include "tests/support/devices.h"
#include "tests/support/least_squares.h"

namespace unclip::testing {

using namespace solver;

namespace {

using Vector = std::vector<double>;

struct Problem {
  SparseMatrix<double> matrix;
  std::shared_ptr<const QrPlan> plan;

  explicit Problem(SparseMatrix<double> rows)
      : matrix(std::move(rows)), plan(std::make_shared<QrPlan>(make_qr_plan(matrix.pattern(), 2))) {}
  explicit Problem(const std::vector<Point>& points)
      : matrix(thin_plate_rows(points)), plan(std::make_shared<QrPlan>(make_qr_plan(matrix.pattern(), points, 2))) {}

  void scale_row(int row, double factor) {
    for (int entry = matrix.starts[row]; entry < matrix.starts[row + 1]; ++entry) matrix.values[entry] *= factor;
  }
  Vector gradient(const Vector& b, const Vector& x) const {
    Vector residual = multiply(matrix, x);
    for (std::size_t i = 0; i < b.size(); ++i) residual[i] = b[i] - residual[i];
    return multiply_transposed(matrix, residual);
  }
};

Problem disc(int radius) { return Problem(discs(1, radius, Stencil::laplacian).points); }

template <class Scalar>
Qr<Scalar> factored(Device& device, const Problem& problem, const QrOptions& options = {}) {
  Qr<Scalar> qr(device, problem.plan, options);
  qr.factor(converted<Scalar>(problem.matrix.values));
  return qr;
}

template <class Scalar>
Vector solved(Qr<Scalar>& qr, const Vector& b, int columns = 1) {
  std::vector<Scalar> x(std::size_t{1} * columns * qr.plan().unknowns());
  qr.solve(converted<Scalar>(b), x, columns);
  return converted<double>(x);
}

template <class S, class B>
struct QrCase {
  using Scalar = S;
  using Backend = B;
};

template <class Parameters>
struct QrTest : ::testing::Test {
  using Scalar = typename Parameters::Scalar;
  static constexpr double epsilon = std::numeric_limits<Scalar>::epsilon();

  Qr<Scalar> factor(const Problem& problem, const QrOptions& options = {}) {
    return factored<Scalar>(device, problem, options);
  }

  // The error in a known solution of order 1.
  double error(const Problem& problem, int columns = 1) {
    Qr<Scalar> qr = factor(problem);
    const Vector truth = random_vector(std::size_t{1} * columns * problem.matrix.columns, 1);
    return largest_difference(solved(qr, multiply(problem.matrix, truth), columns), truth);
  }

  Device& device = shared_device<typename Parameters::Backend>();
};

template <class Parameters>
struct LargeQrTest : QrTest<Parameters> {};

using QrCases =
    ::testing::Types<QrCase<float, OnCpu>, QrCase<double, OnCpu>, QrCase<float, OnOpenCl>, QrCase<double, OnOpenCl>>;
TYPED_TEST_SUITE(QrTest, QrCases, );
TYPED_TEST_SUITE(LargeQrTest, QrCases, );

TYPED_TEST(QrTest, SolvesAcrossFrontsBandsAndStrips) { EXPECT_LT(this->error(disc(4), 2), 50 * this->epsilon); }

TYPED_TEST(QrTest, TakesTheSmallestMatrices) {
  EXPECT_EQ(this->error(Problem(SparseMatrix<double>{})), 0);
  auto qr = this->factor(Problem({3, 1, {0, 1, 1, 2}, {0, 0}, {3, 4}}));
  EXPECT_NEAR(std::abs(qr.upper_factor().values.at(0)), 5, 5 * this->epsilon);
  EXPECT_NEAR(solved(qr, {7, 100, 1}).at(0), 1, 4 * this->epsilon);
}

TYPED_TEST(QrTest, NamesADependentColumn) {
  const auto dependent = [](auto matcher) {
    return ::testing::Throws<RankDeficient>(::testing::Field(&RankDeficient::column, matcher));
  };
  const Problem untouched({3, 3, {0, 1, 2, 4}, {0, 2, 0, 2}, {1, 2, 3, 4}});
  EXPECT_THAT([&] { this->factor(untouched); }, dependent(1));
  const Problem multiple({3, 3, {0, 2, 5, 7}, {0, 2, 0, 1, 2, 0, 2}, {0.1, 0.3, 0.7, 1, 2.1, 0.3, 0.9}});
  EXPECT_THAT([&] { this->factor(multiple); }, dependent(::testing::AnyOf(0, 2)));

  const Problem close({2, 2, {0, 2, 4}, {0, 1, 0, 1}, {1, 1, 1, 1.001}});
  EXPECT_NO_THROW(this->factor(close));
  EXPECT_THROW(this->factor(close, {.rank_tolerance = 0.01}), RankDeficient);
}

TYPED_TEST(QrTest, RefusesMisuse) {
  Problem problem({2, 2, {0, 2, 3}, {0, 1, 1}, {1, 2, 3}});
  auto without_q = this->factor(problem, {.keep_q = false});
  EXPECT_THAT(
      [&] {
        solved(without_q, {1, 2});
      },
      ::testing::ThrowsMessage<std::logic_error>(::testing::HasSubstr("Q")));
  auto qr = this->factor(problem);
  EXPECT_THROW(solved(qr, {1, 2, 3}), std::invalid_argument);
  EXPECT_THROW(this->factor(problem, {.rank_tolerance = -1}), std::invalid_argument);
  EXPECT_THROW(this->factor(problem, {.budget = 100}), OutOfMemory);
  EXPECT_THROW(Problem({1, 2, {0, 1}, {0}, {1}}), std::invalid_argument);
  problem.matrix.values[1] = std::numeric_limits<double>::quiet_NaN();
  EXPECT_THROW(qr.factor(converted<typename TestFixture::Scalar>(problem.matrix.values)), std::invalid_argument);
  EXPECT_THROW(qr.upper_factor(), std::logic_error);
}

TYPED_TEST(LargeQrTest, SolvesRandomPatterns) {
  for (unsigned seed = 0; seed < 12; ++seed) {
    const int columns = 1 + 23 * static_cast<int>(seed), rows = columns * static_cast<int>(1 + seed % 3);
    EXPECT_LT(this->error(Problem(random_rows(rows, columns, 5, seed)), 6), 50 * this->epsilon) << "seed " << seed;
  }
  EXPECT_LT(this->error(Problem(random_rows(3000, 40, 30, 1))), 50 * this->epsilon);
}

TYPED_TEST(LargeQrTest, LeavesAResidualOrthogonalToTheColumns) {
  const Problem problem(ragged(60, Stencil::laplacian, 3).points);
  auto qr = this->factor(problem);
  const Vector b = random_vector(problem.matrix.rows, 2), zero(problem.matrix.columns);
  EXPECT_LT(largest_difference(problem.gradient(b, solved(qr, b)), zero), 2000 * this->epsilon);
}

TYPED_TEST(LargeQrTest, GivesATriangleThatKeepsTheNormalMatrix) {
  const Problem problem = disc(12);
  const auto r = this->factor(problem).upper_factor();
  const SparseMatrix<double> wide = {r.rows, r.columns, r.starts, r.indices, converted<double>(r.values)};
  for (int row = 0; row < r.rows; ++row) ASSERT_EQ(r.pattern().row(row).front(), row);
  const auto permuted = [&](const Vector& x) {
    Vector y;
    for (const int unknown : problem.plan->normal.order) y.push_back(x[unknown]);
    return y;
  };
  const Vector x = random_vector(r.rows, 4);
  EXPECT_LT(largest_difference(multiply_transposed(wide, multiply(wide, permuted(x))),
                               permuted(multiply_transposed(problem.matrix, multiply(problem.matrix, x)))),
            1000 * this->epsilon);
}

TYPED_TEST(LargeQrTest, IsIndifferentToTheScaleOfEachColumn) {
  const Problem plain = disc(8);
  Problem scaled = plain;
  const int reach = std::numeric_limits<typename TestFixture::Scalar>::max_exponent * 5 / 8;  // the square overflows
  const auto exponent = [&](int column) { return (column % 3 - 1) * reach; };
  for (std::size_t entry = 0; entry < plain.matrix.values.size(); ++entry) {
    scaled.matrix.values[entry] = std::ldexp(plain.matrix.values[entry], exponent(plain.matrix.indices[entry]));
  }
  auto qr = this->factor(scaled);
  const Vector truth = random_vector(plain.matrix.columns, 5);
  Vector x = solved(qr, multiply(plain.matrix, truth));
  for (int column = 0; column < plain.matrix.columns; ++column) x[column] = std::ldexp(x[column], exponent(column));
  EXPECT_LT(largest_difference(x, truth), 100 * this->epsilon);
}

TYPED_TEST(LargeQrTest, FindsADependenceThatSpansTheForest) {
  Problem problem = disc(24);
  for (int row = 0; row < problem.matrix.rows; ++row) {  // with the rim set free, any plane costs nothing
    const std::size_t taps = row % 4 < 2 ? 3 : row % 4 + 2;
    if (problem.matrix.pattern().row(row).size() < taps) problem.scale_row(row, 0);
  }
  EXPECT_THROW(this->factor(problem), RankDeficient);
}

TYPED_TEST(LargeQrTest, CorrectsTheSemiNormalEquationsOfWeightedRows) {
  using Real = typename TestFixture::Scalar;
  Problem problem = disc(30);
  const Vector draws = random_vector(problem.matrix.rows, 6);
  for (int row = 0; row < problem.matrix.rows; ++row) {
    problem.scale_row(row, row % 4 == 2 && draws[row] < 0 ? 0 : std::pow(30, draws[row]));
  }
  auto qr = this->factor(problem, {.keep_q = false});
  const Vector truth = random_vector(problem.matrix.columns, 7), b = multiply(problem.matrix, truth);
  Vector x(truth.size());
  for (int pass = 0; pass < 3; ++pass) {
    Buffer<Real> correction(this->device, converted<Real>(problem.gradient(b, x)));
    qr.solve_normal(correction);
    std::ranges::transform(x, correction.download(), x.begin(), std::plus());
  }
  EXPECT_LT(largest_difference(x, truth), 1000 * this->epsilon);
}

TYPED_TEST(LargeQrTest, KeepsItsBitsAndItsPeakUnderAnyBudget) {
  struct Outcome {
    Vector x, r;
    std::size_t peak;
    bool parked;
  };
  const Problem problem(discs(4, 12, Stencil::laplacian).points);
  const Vector b = random_vector(std::size_t{5} * problem.matrix.rows, 8);
  MemoryPool& memory = this->device.memory();
  const auto run = [&](const QrOptions& options) {
    memory.reset_peak();
    auto qr = this->factor(problem, options);
    const Vector x = options.keep_q ? solved(qr, b, 5) : Vector();
    EXPECT_LE(memory.peak(), qr.peak_bytes());
    return Outcome{x, converted<double>(qr.upper_factor().values), qr.peak_bytes(), qr.parks_on_host()};
  };
  for (const bool keep_q : {true, false}) {
    const auto whole = run({.keep_q = keep_q});
    auto last = whole;
    const auto shrink_until_refused = [&] {
      for (std::size_t budget = whole.peak * 2 / 3;; budget = budget * 2 / 3) {
        last = run({.budget = budget, .keep_q = keep_q});
        EXPECT_TRUE(last.x == whole.x && last.r == whole.r);
        EXPECT_LE(last.peak, budget);
      }
    };
    EXPECT_THROW(shrink_until_refused(), OutOfMemory);
    EXPECT_FALSE(whole.parked);
    EXPECT_TRUE(last.parked);
  }
}

TEST(LargeQr, RepeatsForAnyNumberOfThreads) {
  const Problem problem = disc(24);
  const Vector b = random_vector(problem.matrix.rows, 9);
  const auto on_threads = [&](int threads) {
    Device device({.name = "cpu", .threads = threads});
    auto qr = factored<float>(device, problem);
    return solved(qr, b);
  };
  EXPECT_EQ(on_threads(1), on_threads(5));
}

}  // namespace
}  // namespace unclip::testing
