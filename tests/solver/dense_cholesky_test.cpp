#include "solver/dense_cholesky.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <complex>
#include <future>
#include <limits>

#include "solver/multifrontal/dense_schedule.h"
#include "tests/support/devices.h"
#include "tests/support/matrices.h"

namespace unclip::testing {

using namespace solver;

namespace {

using Complex = std::complex<double>;
using ComplexVector = std::vector<Complex>;

ComplexVector random_values(std::size_t count, bool complex, unsigned seed) {
  const std::vector<double> parts = random_vector(2 * count, seed);
  ComplexVector values(count);
  for (std::size_t i = 0; i < count; ++i) values[i] = {parts[2 * i], complex ? parts[2 * i + 1] : 0};
  return values;
}

// A matrix made from its factor, and right-hand sides made from their solutions.
struct Known {
  static constexpr int columns = 2;

  Known(int order, bool complex, unsigned seed)
      : size(order),
        factor(random_values(area(), complex, seed)),
        matrix(area()),
        x(random_values(std::size_t{1} * columns * size, complex, seed + 1)),
        b(x.size()) {
    for (std::size_t i = 0; i < area(); ++i) {
      const std::size_t row = i % size, column = i / size;
      factor[i] = row > column ? factor[i] / std::sqrt(size) : row == column ? 3 + factor[i].real() : 0;
    }
    for (std::size_t i = 0; i < area(); ++i) {
      const std::size_t row = i % size, column = i / size;
      for (std::size_t k = 0; k <= std::min(row, column); ++k) {
        matrix[i] += factor[k * size + row] * std::conj(factor[k * size + column]);
      }
      for (int j = 0; j < columns; ++j) b[j * size + row] += matrix[i] * x[j * size + column];
    }
  }

  std::size_t area() const { return std::size_t{1} * size * size; }

  ComplexVector only(Triangle triangle) const {
    ComplexVector half = matrix;
    for (std::size_t i = 0; i < area(); ++i) {
      const bool unread = triangle == Triangle::lower ? i % size < i / size : i % size > i / size;
      if (unread) half[i] = std::numeric_limits<double>::quiet_NaN();
    }
    return half;
  }

  int size;
  ComplexVector factor, matrix, x, b;
};

double distance(const ComplexVector& a, const ComplexVector& b) {
  const auto parts = [](const ComplexVector& values) {
    std::vector<double> flat;
    for (const Complex value : values) flat.insert(flat.end(), {value.real(), value.imag()});
    return flat;
  };
  return largest_difference(parts(a), parts(b));
}

template <class Parameters>
struct DenseTest : ::testing::Test {
  using Scalar = typename Parameters::first_type;
  using Real = decltype(std::real(Scalar()));
  static constexpr bool complex = !std::is_same_v<Scalar, Real>;
  static constexpr double tolerance = 40 * std::numeric_limits<Real>::epsilon();

  static std::vector<Scalar> narrowed(const ComplexVector& values) {
    std::vector<Scalar> narrow;
    for (const Complex value : values) {
      if constexpr (complex) {
        narrow.emplace_back(value);
      } else {
        narrow.push_back(static_cast<Real>(value.real()));
      }
    }
    return narrow;
  }

  DenseCholesky<Scalar> make() { return DenseCholesky<Scalar>(device); }

  // The lower triangle comes from the host, and the upper one from a buffer.
  void expect_right(int size, Triangle triangle) {
    SCOPED_TRACE(size);
    const Known known(size, complex, size);
    const std::vector<Scalar> matrix = narrowed(known.only(triangle));
    DenseCholesky<Scalar> first = make();
    triangle == Triangle::lower ? first.compute(matrix, size)
                                : first.compute(Buffer<Scalar>(device, matrix), size, triangle);
    DenseCholesky<Scalar> llt = std::move(first);
    ASSERT_EQ(llt.info(), DenseInfo::success);
    EXPECT_LT(distance(converted<Complex>(llt.lower_factor()), known.factor), tolerance);
    std::vector<Scalar> x = narrowed(known.b);
    llt.solve(x, Known::columns);
    EXPECT_LT(distance(converted<Complex>(x), known.x), tolerance);
  }

  Device& device = shared_device<typename Parameters::second_type>();
};

template <class Parameters>
struct LargeDenseTest : DenseTest<Parameters> {};

using DenseCases =
    ::testing::Types<std::pair<float, OnCpu>, std::pair<double, OnCpu>, std::pair<std::complex<float>, OnCpu>,
                     std::pair<Complex, OnCpu>, std::pair<float, OnOpenCl>, std::pair<double, OnOpenCl>,
                     std::pair<std::complex<float>, OnOpenCl>, std::pair<Complex, OnOpenCl>>;
TYPED_TEST_SUITE(DenseTest, DenseCases, );
TYPED_TEST_SUITE(LargeDenseTest, DenseCases, );

TYPED_TEST(DenseTest, RecoversAKnownFactorFromEitherTriangle) {
  this->expect_right(0, Triangle::upper);
  this->expect_right(1, Triangle::lower);
  this->expect_right(35, Triangle::upper);
}

TYPED_TEST(DenseTest, ReportsWhatIsWrong) {
  auto llt = this->make();
  auto x = this->narrowed({1, 2});
  EXPECT_EQ(llt.info(), DenseInfo::empty);
  EXPECT_THROW(llt.solve(x), std::logic_error);
  EXPECT_THROW(llt.compute(x, 2), std::invalid_argument);
  for (const double below : {2.0, std::numeric_limits<double>::quiet_NaN()}) {
    EXPECT_EQ(llt.compute(this->narrowed({1, below, 0, 1}), 2).info(), DenseInfo::not_positive_definite);
    EXPECT_THAT([&] { llt.solve(x); },
                ::testing::Throws<NotPositiveDefinite>(::testing::Field(&NotPositiveDefinite::column, 1)));
  }
  EXPECT_EQ(llt.compute(this->narrowed({4, 0, 0, 1}), 2).info(), DenseInfo::success);
  EXPECT_THROW(llt.solve(x, 2), std::invalid_argument);
}

TEST(DenseSchedule, GivesEachTileAllButTheLastStripBeforeItsStep) {
  for (const auto& [strips, compute_units] : {std::pair{1, 1}, {7, 1}, {45, 2}, {70, 20}, {128, 132}}) {
    const DenseSchedule schedule = schedule_dense(strips, compute_units);
    std::vector<std::vector<int>> applied(strips, std::vector<int>(strips));
    for (int step = 0; step < strips; ++step) {
      for (int row = step; row < strips; ++row) ASSERT_EQ(applied[step][row], std::max(step - 1, 0));
      const auto [finishers, first, count] = schedule.steps.at(step);
      ASSERT_GE(3 * finishers, strips - step - 1);
      for (const DenseUpdate& update : std::span(schedule.updates).subspan(first, count)) {
        ASSERT_TRUE(update.first_strip + update.strips <= step && step < update.column_strip);
        for (int row = update.row_strip; row < std::min(update.row_strip + 4, strips); ++row) {
          ASSERT_EQ(std::exchange(applied[update.column_strip][row], update.first_strip + update.strips),
                    update.first_strip);
        }
      }
    }
  }
}

TYPED_TEST(LargeDenseTest, CrossesTilesAndBlocks) {
  for (const int size : {32, 128, 129, 256, 357})
    this->expect_right(size, size % 2 ? Triangle::upper : Triangle::lower);
}

TYPED_TEST(LargeDenseTest, GivesTheSameBitsFromSeveralThreadsAtOnce) {
  const auto run = [&](int size) {
    const Known known(size, this->complex, 1);
    auto llt = this->make();
    auto x = this->narrowed(known.b);
    for (int pass = 0; pass < 4; ++pass) llt.compute(this->narrowed(known.matrix), size).solve(x, Known::columns);
    return converted<Complex>(x);
  };
  const std::vector sizes = {40, 70, 100, 140};
  std::vector<std::future<ComplexVector>> together(sizes.size());
  for (std::size_t i = 0; i < sizes.size(); ++i) together[i] = std::async(std::launch::async, run, sizes[i]);
  for (const auto& result : together) result.wait();
  for (std::size_t i = 0; i < sizes.size(); ++i) EXPECT_EQ(distance(together[i].get(), run(sizes[i])), 0);
}

}  // namespace
}  // namespace unclip::testing
