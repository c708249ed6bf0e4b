// What every method promises, in both precisions and on both back ends.
#include "tests/solver/methods.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <future>
#include <limits>

#include "tests/solver/oracle.h"
#include "tests/support/devices.h"

namespace unclip::testing {

using namespace solver;

namespace {

using Matrix = SparseMatrix<double>;

// The checks, compiled once for all the types. Each solves for values of order 1.
class Promises : public ::testing::Test {
 protected:
  struct Traits {
    Device& device;
    std::unique_ptr<AnyMethod> (*analyse)(Device&, const Pattern&);
    double epsilon;
    bool triangular, dense;
  };

  explicit Promises(const Traits& traits) : traits_(traits) {}

  void matches_eigen(const System& system, int columns, double condition) const {
    const Matrix a = suited(system);
    const std::vector<double> b = random_vector(columns * a.rows, 1), expected = solved_by_eigen(a, b);
    const double size = largest_difference(expected, std::vector<double>(b.size()));
    EXPECT_LT(largest_difference(factored(a)->solve(b, columns), expected), size * tolerance(condition));
  }

  void finds_known_solution(const System& system, double condition, double matrix_scale = 1, double scale = 1) const {
    Matrix a = suited(system);
    std::vector<double> truth = random_vector(a.rows, 2);
    for (double& value : a.values) value *= matrix_scale;
    for (double& value : truth) value *= scale;
    EXPECT_LT(largest_difference(factored(a)->solve(multiply(a, truth)), truth), scale * tolerance(condition));
  }

  void takes_the_smallest_problems() const {
    for (const From from : {From::host, From::device}) {
      EXPECT_TRUE(factored({}, from)->solve({}, 2, from).empty());
      const auto single = factored({1, 1, {0, 1}, {0}, {4}}, from);
      EXPECT_LT(largest_difference(single->solve({2, 0}, 2, from), {0.5, 0}), traits_.epsilon);
      EXPECT_TRUE(single->solve({}, 0, from).empty());
    }
  }

  void gives_the_same_bits_from_device_buffers_and_alone() const {
    const Matrix a = suited(random_graph(70, 150, 1));
    const std::vector<double> b = random_vector(9 * a.rows, 1), x = factored(a)->solve(b, 9);
    const auto method = factored(a, From::device);
    EXPECT_EQ(method->solve(b, 9, From::device), x);
    EXPECT_EQ(method->solve({b.end() - a.rows, b.end()}), std::vector(x.end() - a.rows, x.end()));
  }

  void refactors() const {
    const Matrix first = suited(random_graph(70, 150, 2));
    Matrix second = first;
    for (int row = 0; row < second.rows; ++row) second.values[diagonal_entry(second, row)] += row;
    const std::vector<double> b = random_vector(first.rows, 1);
    const auto method = factored(first);
    const std::vector<double> x = method->solve(b);
    method->factor(values(second));
    EXPECT_EQ(method->solve(b), factored(second)->solve(b));
    EXPECT_NE(method->solve(b), x);
  }

  // Large enough for several groups in a launch, and for the triangular solve to have a wide level.
  void repeats_for_any_threads() const {
    const Matrix a = suited(traits_.dense ? random_graph(150, 400, 1) : random_graph(8000, 3000, 1));
    const std::vector<double> b = random_vector(a.rows, 1), x = factored(a)->solve(b);
    EXPECT_EQ(factored(a)->solve(b), x);
    if (traits_.device.info().name != "cpu") return;
    for (const int threads : {1, 3}) {
      Device device({.name = "cpu", .threads = threads});
      const auto method = traits_.analyse(device, a.pattern());
      method->factor(values(a));
      EXPECT_EQ(method->solve(b), x) << threads << " threads";
    }
  }

  void solves_from_several_threads() const {
    const Matrix a = suited(random_graph(70, 150, 1));
    const std::vector<double> b = random_vector(a.rows, 1);
    const auto solve = [&] {
      Device device({.name = "cpu", .threads = 1});
      const auto method = traits_.analyse(device, a.pattern());
      method->factor(values(a));
      return method->solve(b);
    };
    std::array<std::future<std::vector<double>>, 4> results;
    for (auto& result : results) result = std::async(std::launch::async, solve);
    const std::vector<double> x = solve();
    for (auto& result : results) EXPECT_EQ(result.get(), x);
  }

  void refuses_wrong_sizes_and_patterns() const {
    const Matrix a = {2, 2, {0, 1, 2}, {0, 1}, {1, 1}};
    EXPECT_THROW(traits_.analyse(traits_.device, a.pattern())->solve({1, 1}), std::logic_error);
    for (const From from : {From::host, From::device}) {
      EXPECT_THROW(factored(a)->factor({1, 1, 1}, from), std::invalid_argument);
      EXPECT_THROW(factored(a)->solve({1, 1, 1}, 1, from), std::invalid_argument);
      EXPECT_THROW(factored(a)->solve({1, 1}, -1, from), std::invalid_argument);
    }
    if (traits_.dense) return;
    const Matrix unsorted = {2, 2, {0, 2, 4}, {1, 0, 0, 1}}, repeated = {2, 2, {0, 2, 3}, {0, 0, 1}};
    const Matrix beyond = {2, 2, {0, 1, 2}, {0, 2}}, cut_short = {2, 2, {0, 1}, {0}}, wide = {1, 2, {0, 1}, {0}};
    for (const Matrix& bad : {unsorted, repeated, beyond, cut_short, wide}) {
      EXPECT_THROW(traits_.analyse(traits_.device, bad.pattern()), std::invalid_argument);
    }
  }

  void hides_no_bad_value() const {
    constexpr double nan = std::numeric_limits<double>::quiet_NaN(), inf = std::numeric_limits<double>::infinity();
    const auto full = [](const std::vector<double>& values) { return Matrix{2, 2, {0, 2, 4}, {0, 1, 0, 1}, values}; };
    EXPECT_THROW(factored(full({1, 0, 0, 0}))->solve({1, 1}), SolverError);
    for (const double bad : {nan, inf}) {
      EXPECT_THROW(factored(full({2, 1, 1, bad}))->solve({1, 1}), std::exception);
      EXPECT_THROW(factored(full({2, bad, bad, 2}))->solve({1, 1}), std::exception);
      try {
        EXPECT_FALSE(std::isfinite(factored(full({2, 1, 1, 2}))->solve({1, bad}).back()));
      } catch (const std::invalid_argument& error) {
        EXPECT_NE(std::string(error.what()).find("not finite"), std::string::npos);
      }
    }
  }

 private:
  double tolerance(double condition) const { return 4 * traits_.epsilon * condition; }

  Matrix suited(const System& system) const {
    std::vector<Entry<double>> entries = entries_of(system.matrix);
    if (traits_.triangular) std::erase_if(entries, [](const Entry<double>& entry) { return entry.column > entry.row; });
    return matrix_from_entries<double>(system.matrix.rows, system.matrix.rows, entries);
  }

  std::vector<double> values(const Matrix& a) const { return traits_.dense ? dense(a) : a.values; }

  std::unique_ptr<AnyMethod> factored(const Matrix& a, From from = From::host) const {
    auto method = traits_.analyse(traits_.device, a.pattern());
    method->factor(values(a), from);
    return method;
  }

  Traits traits_;
};

template <template <class> class Method, class Scalar, class Backend>
struct Case {};

template <class>
class Methods;

template <template <class> class Method, class Scalar, class Backend>
class Methods<Case<Method, Scalar, Backend>> : public Promises {
 protected:
  Methods()
      : Promises({shared_device<Backend>(), analyse, std::numeric_limits<Scalar>::epsilon(),
                  std::is_same_v<Method<Scalar>, ByTriangle<Scalar>>,
                  std::is_same_v<Method<Scalar>, ByDenseCholesky<Scalar>>}) {}

 private:
  static std::unique_ptr<AnyMethod> analyse(Device& device, const Pattern& pattern) {
    return std::make_unique<Erased<Method, Scalar>>(device, pattern);
  }
};

template <class T>
using LargeMethods = Methods<T>;

template <template <class> class... Method>
using CasesOf = ::testing::Types<Case<Method, float, OnCpu>..., Case<Method, double, OnCpu>...,
                                 Case<Method, float, OnOpenCl>..., Case<Method, double, OnOpenCl>...>;
using Cases = CasesOf<ByCholesky, ByTriangle, IncompleteCholesky, ByQr, ByDenseCholesky>;
TYPED_TEST_SUITE(Methods, Cases, );
TYPED_TEST_SUITE(LargeMethods, Cases, );

// Gershgorin's discs bound a graph's condition number by twice its largest weighted degree over the 0.1 on its
// diagonal.
constexpr double graph_condition = 500;

TYPED_TEST(Methods, MatchEigen) { this->matches_eigen(random_graph(6, 8, 1), 1, graph_condition); }

TYPED_TEST(Methods, RefuseWrongSizesAndPatterns) { this->refuses_wrong_sizes_and_patterns(); }

TYPED_TEST(LargeMethods, MatchEigenOnRandomPatterns) {
  for (int seed = 1; seed <= 8; ++seed) {
    SCOPED_TRACE(seed);
    this->matches_eigen(random_graph(seed * 16 + seed % 3 - 1, seed * 16 * (seed % 4), seed), seed % 3 + 1,
                        graph_condition);
  }
}

TYPED_TEST(LargeMethods, FindKnownSolutionsAtAnyScale) {
  this->finds_known_solution(ragged(30, Stencil::laplacian, 1), 100);
  this->finds_known_solution(ragged(24, Stencil::bilaplacian, 2), 2000);
  this->finds_known_solution(discs(2, 4, Stencil::laplacian), 100, 1e-12, 1e-12);
  this->finds_known_solution(discs(2, 4, Stencil::laplacian), 100, 1e12, 1e12);
}

TYPED_TEST(Methods, TakeTheSmallestProblems) { this->takes_the_smallest_problems(); }

TYPED_TEST(Methods, HideNoBadValue) { this->hides_no_bad_value(); }

// CI runs this under ThreadSanitizer too.
TYPED_TEST(LargeMethods, SolveFromSeveralThreads) { this->solves_from_several_threads(); }

TYPED_TEST(LargeMethods, RepeatBitForBit) {
  this->gives_the_same_bits_from_device_buffers_and_alone();
  this->refactors();
  this->repeats_for_any_threads();
}

}  // namespace
}  // namespace unclip::testing
