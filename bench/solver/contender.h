#pragma once

#include <chrono>
#include <climits>
#include <functional>
#include <string>
#include <utility>
#include <vector>

#include "bench/solver/problems.h"

namespace unclip::bench {

/// One run from a new pattern, in milliseconds. The values and right-hand sides are where the solver works before the
/// clock starts, and the solution is fetched after it stops.
struct Trial {
  double analysis = 0, factor = 0, solve = 0;
  std::vector<double> x;
  int iterations = 0;

  double numeric() const { return factor + solve; }
  double total() const { return analysis + numeric(); }
};

/// One solver, with one choice of its settings.
struct Contender {
  Method method;
  std::string name;
  std::function<Trial(const Problem&)> run;
  bool warms_up = false;        ///< its first run may compile or load kernels
  int most_unknowns = INT_MAX;  ///< beyond which it takes long to lose
  bool needs_points = false;

  bool takes(const Problem& problem) const {
    return problem.matrix.columns <= most_unknowns && !(needs_points && problem.points.empty());
  }
};

using Contenders = std::vector<Contender>;

void enter_unclip(Contenders& contenders);
void enter_eigen(Contenders& contenders);
void enter_suitesparse(Contenders& contenders);
void enter_cudss(Contenders& contenders);
void enter_cusolver(Contenders& contenders);
void enter_cusparse(Contenders& contenders);

/// The order that unclip finds from the points, for the peers that accept one.
std::vector<int> geometric_order(const Pattern& symmetric, const std::vector<Point>& points);

class Stopwatch {
 public:
  /// `wait` returns once the device is idle.
  explicit Stopwatch(std::function<void()> wait = [] {}) : wait_(std::move(wait)) { lap(); }

  /// The milliseconds since the last lap.
  double lap() {
    wait_();
    const auto started = std::exchange(start_, std::chrono::steady_clock::now());
    return std::chrono::duration<double, std::milli>(start_ - started).count();
  }

 private:
  std::function<void()> wait_;
  std::chrono::steady_clock::time_point start_;
};

}  // namespace unclip::bench
