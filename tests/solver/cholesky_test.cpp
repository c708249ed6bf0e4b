// What only the sparse Cholesky does. methods_test.cpp has what it shares with the other methods.
#include "solver/cholesky.h"

#include <gtest/gtest.h>

#include "tests/solver/each_backend.h"
#include "tests/solver/oracle.h"
#include "tests/support/matrices.h"

namespace unclip::testing {

using namespace solver;

namespace {

std::shared_ptr<const Plan> shared_plan_of(const System& system) {
  return std::make_shared<Plan>(make_plan(system.matrix.pattern(), system.points, 2));
}

template <class Scalar>
std::vector<double> solution(Cholesky<Scalar>& cholesky, const System& system, const std::vector<double>& truth) {
  std::vector<Scalar> x = converted<Scalar>(multiply(system.matrix, truth));
  cholesky.factor(converted<Scalar>(system.matrix.values));
  cholesky.solve(x, static_cast<int>(truth.size()) / system.matrix.rows);
  return converted<double>(x);
}

// Shrinks the budget until it is too small, and returns how many of the budgets parked blocks on the host.
int check_budgets(Device& device, const System& system, int columns, int most_budgets) {
  const std::vector<double> truth = random_vector(columns * system.matrix.rows, 1);
  const std::shared_ptr<const Plan> plan = shared_plan_of(system);
  std::vector<double> unlimited, factor;
  int parked = 0;
  for (std::size_t budget = 0; parked < most_budgets;) {
    const std::size_t before = device.memory().in_use();
    device.memory().reset_peak();
    try {
      Cholesky<double> cholesky(device, plan, budget);
      const std::vector<double> x = solution(cholesky, system, truth);
      if (budget == 0) unlimited = x, factor = cholesky.upper_factor().values;
      EXPECT_EQ(x, unlimited) << "budget " << budget;
      EXPECT_EQ(cholesky.upper_factor().values, factor) << "budget " << budget;
      EXPECT_LE(device.memory().peak() - before, cholesky.peak_bytes());
      EXPECT_TRUE(budget == 0 || cholesky.peak_bytes() <= budget);
      EXPECT_EQ(cholesky.parks_on_host(), budget > 0);
      parked += cholesky.parks_on_host();
      budget = cholesky.peak_bytes() - 1;
    } catch (const OutOfMemory&) {
      break;
    }
  }
  EXPECT_LT(largest_difference(unlimited, truth), 1e-10);
  return parked;
}

class CholeskyOn : public OnEachBackend {};
class LargeCholeskyOn : public OnEachBackend {};
INSTANTIATE_ON_EACH_BACKEND(CholeskyOn);
INSTANTIATE_ON_EACH_BACKEND(LargeCholeskyOn);

TEST_P(CholeskyOn, ReadsBackTheFactorWithItsPermutation) {
  const System system = discs(1, 4, Stencil::bilaplacian);
  Cholesky<double> cholesky(device(), shared_plan_of(system));
  cholesky.factor(system.matrix.values);
  const SparseMatrix<double> upper = cholesky.upper_factor();
  require_valid(upper.pattern(), 1);
  for (int row = 0; row < upper.rows; ++row) ASSERT_EQ(upper.pattern().row(row).front(), row);
  EXPECT_LT(largest_difference(dense_square(upper, cholesky.plan().order), dense(system.matrix)), 1e-13);
}

TEST_P(LargeCholeskyOn, NamesTheColumnThatIsNotPositiveAndRecovers) {
  const System system = ragged(30, Stencil::bilaplacian, 1);
  const SparseMatrix<double>& a = system.matrix;
  Cholesky<double> cholesky(device(), shared_plan_of(system));
  for (int column = 0; column < a.rows; column += 37) {
    std::vector<double> values = a.values, x(a.rows);
    values[diagonal_entry(a, column)] = column % 2 ? -1 : std::numeric_limits<double>::quiet_NaN();
    try {
      cholesky.factor(values);
      ADD_FAILURE() << "column " << column << " passed";
    } catch (const NotPositiveDefinite& error) {
      EXPECT_EQ(error.column, column);
    }
    EXPECT_THROW(cholesky.solve(x), std::logic_error);
  }
  const std::vector<double> truth = random_vector(a.rows, 1);
  EXPECT_LT(largest_difference(solution(cholesky, system, truth), truth), 1e-11);
}

TEST_P(CholeskyOn, RefusesAnIndefiniteMatrixWithAPositiveDiagonal) {
  const System system = {{2, 2, {0, 2, 4}, {0, 1, 0, 1}, {1, 2, 2, 1}}, {{0, 0}, {1, 0}}};
  Cholesky<double> cholesky(device(), shared_plan_of(system));
  try {
    cholesky.factor(system.matrix.values);
    FAIL();
  } catch (const NotPositiveDefinite& error) {
    EXPECT_EQ(error.column, cholesky.plan().order.back());
  }
}

TEST_P(CholeskyOn, GivesTheSameBitsInStages) {
  EXPECT_EQ(check_budgets(device(), discs(3, 2, Stencil::laplacian), 1, 1), 1);
}

TEST_P(LargeCholeskyOn, GivesTheSameBitsWithinEveryBudgetThatItAccepts) {
  EXPECT_GE(check_budgets(device(), ragged(70, Stencil::bilaplacian, 2), 5, 100), 4);
}

TEST_P(CholeskyOn, RefusesTooSmallABudgetAndKeepsNoMemory) {
  const std::size_t before = device().memory().in_use();
  EXPECT_THROW(Cholesky<double>(device(), shared_plan_of(discs(1, 4, Stencil::laplacian)), 1000), OutOfMemory);
  EXPECT_EQ(device().memory().in_use(), before);
}

TEST(Cholesky, StagesItselfOnADeviceThatIsShortOfMemory) {
  const System system = ragged(50, Stencil::bilaplacian, 3);
  const std::vector<double> truth = random_vector(system.matrix.rows, 1);
  Cholesky<double> roomy(shared_device<OnCpu>(), shared_plan_of(system));
  Device small({.name = "cpu", .memory_limit = roomy.peak_bytes() * 3 / 4});
  Cholesky<double> staged(small, shared_plan_of(system));
  EXPECT_TRUE(staged.parks_on_host());
  EXPECT_EQ(solution(staged, system, truth), solution(roomy, system, truth));
}

TEST(Cholesky, IsRightWithEveryInstructionSet) {
  const System system = discs(1, 20, Stencil::laplacian);
  const std::vector<double> truth = random_vector(system.matrix.rows, 1);
  for (const InstructionSet widest : {InstructionSet::baseline, InstructionSet::avx2, InstructionSet::avx512}) {
    Device device({.name = "cpu", .widest_instructions = widest});
    Cholesky<double> in_double(device, shared_plan_of(system));
    Cholesky<float> in_float(device, shared_plan_of(system));
    EXPECT_LT(largest_difference(solution(in_double, system, truth), truth), 1e-13) << device.info().description;
    EXPECT_LT(largest_difference(solution(in_float, system, truth), truth), 1e-4) << device.info().description;
  }
}

// The condition number grows with the fourth power of the depth. Here it is about 5e7.
TEST(LargeCholesky, InFloatIsSilentlyWrongOnADeepDome) {
  const System system = discs(1, 100, Stencil::bilaplacian);
  const std::vector<double> truth(system.matrix.rows, 1), b = multiply(system.matrix, truth);
  const std::shared_ptr<const Plan> plan = shared_plan_of(system);
  Cholesky<float> in_float(shared_device<OnCpu>(), plan);
  Cholesky<double> in_double(shared_device<OnCpu>(), plan);
  const std::vector<double> x = solution(in_float, system, truth);
  EXPECT_LT(largest_difference(multiply(system.matrix, x), b), 1e-4);
  EXPECT_GT(largest_difference(x, truth), 1e-2);
  EXPECT_LT(largest_difference(solution(in_double, system, truth), truth), 1e-8);
}

}  // namespace
}  // namespace unclip::testing
