#include <gtest/gtest.h>

#include <cmath>

#include "kernels/pipeline/program.h"

namespace unclip::pipeline::kernels::stages {
namespace {

TEST(Arithmetic, LogarithmAndExponentialAreRightToAMillionth) {
  for (int step = -7000; step <= 7000; ++step) {
    const float level = static_cast<float>(step) / 997, value = std::exp(level);
    ASSERT_NEAR(logarithm(value), std::log(double{value}), 1e-6);
    ASSERT_NEAR(exponential(level) / std::exp(double{level}), 1, 1e-6);
  }
}

TEST(Arithmetic, ExponentialStaysFiniteAndPositive) {
  EXPECT_GT(exponential(-1e30F), 0);
  EXPECT_TRUE(std::isfinite(exponential(1e30F)));
}

}  // namespace
}  // namespace unclip::pipeline::kernels::stages
