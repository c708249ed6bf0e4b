#include <cstdio>
#include <memory>
#include <thread>

#include "bench/solver/contender.h"
#include "solver/cholesky.h"
#include "solver/dense_cholesky.h"
#include "solver/incomplete_cholesky.h"
#include "solver/qr.h"
#include "solver/triangular.h"
#include "tests/support/least_squares.h"

namespace unclip::bench {

using namespace solver;

namespace {

using testing::converted;

// `analyse` makes a solver, `factor` gives it the values, and `solve` replaces the right-hand sides by the solutions.
template <class Scalar>
Trial time_phases(Device& device, const Problem& problem, const std::vector<double>& b, auto analyse, auto factor,
                  auto solve) {
  const Buffer<Scalar> values(device, converted<Scalar>(problem.matrix.values));
  Buffer<Scalar> x(device, converted<Scalar>(b));
  Trial trial;
  Stopwatch watch([&] { device.finish(); });
  auto solver = analyse();
  trial.analysis = watch.lap();
  factor(solver, values);
  trial.factor = watch.lap();
  solve(solver, x);
  trial.solve = watch.lap();
  trial.x = converted<double>(x.download());
  return trial;
}

constexpr auto factor = [](auto& solver, const auto& values) { solver.factor(values); };

Trial cholesky(Device& device, const Problem& problem) {
  const Pattern pattern = problem.matrix.pattern();
  const auto analyse = [&] {
    return Cholesky<double>(
        device, std::make_shared<Plan>(problem.points.empty() ? make_plan(pattern, device.threads())
                                                              : make_plan(pattern, problem.points, device.threads())));
  };
  return time_phases<double>(device, problem, problem.b, analyse, factor,
                             [&](auto& solver, auto& x) { solver.solve(x, problem.columns); });
}

std::shared_ptr<const QrPlan> qr_plan(const Device& device, const Problem& problem) {
  const Pattern pattern = problem.matrix.pattern();
  return std::make_shared<QrPlan>(problem.points.empty() ? make_qr_plan(pattern, device.threads())
                                                         : make_qr_plan(pattern, problem.points, device.threads()));
}

Trial qr(Device& device, const Problem& problem) {
  const auto solve = [&](Qr<double>& solver, Buffer<double>& b) {
    Buffer<double> x(device, problem.x.size());
    solver.solve(b, x, problem.columns);
    b = std::move(x);
  };
  return time_phases<double>(
      device, problem, problem.b, [&] { return Qr<double>(device, qr_plan(device, problem)); }, factor, solve);
}

// The first pass of the semi-normal equations, before any correction.
Trial qr_without_q(Device& device, const Problem& problem) {
  return time_phases<float>(
      device, problem, testing::multiply_transposed(problem.matrix, problem.b),
      [&] { return Qr<float>(device, qr_plan(device, problem), {.keep_q = false}); }, factor,
      [&](auto& solver, auto& x) { solver.solve_normal(x, problem.columns); });
}

Trial triangular_from(Device& device, const Problem& problem, const auto& pattern) {
  return time_phases<double>(
      device, problem, problem.b, [&] { return TriangularSolver<double>(device, pattern, Triangle::lower); },
      [](auto& solver, const auto& values) { solver.set_values(values); },
      [](auto& solver, auto& x) { solver.solve(x); });
}

Trial pcg_from(Device& device, const Problem& problem, const auto& pattern) {
  IterationReport report;
  Trial trial = time_phases<double>(
      device, problem, problem.b, [&] { return IncompleteCholesky<double>(device, pattern); }, factor,
      [&](auto& solver, auto& x) { report = solver.solve(x, 1, {.tolerance = pcg_tolerance}); });
  trial.iterations = report.iterations;
  return trial;
}

/// As NVIDIA's libraries have it.
struct UploadedPattern {
  UploadedPattern(Device& device, const Problem& problem)
      : starts(device, problem.matrix.starts), indices(device, problem.matrix.indices) {}

  DevicePattern view() const { return {starts, indices}; }

  Buffer<int> starts, indices;
};

Trial triangular(Device& device, const Problem& problem) {
  return triangular_from(device, problem, UploadedPattern(device, problem).view());
}

Trial triangular_from_host(Device& device, const Problem& problem) {
  return triangular_from(device, problem, problem.matrix.pattern());
}

Trial pcg(Device& device, const Problem& problem) {
  return pcg_from(device, problem, UploadedPattern(device, problem).view());
}

Trial pcg_from_host(Device& device, const Problem& problem) {
  return pcg_from(device, problem, problem.matrix.pattern());
}

Trial dense(Device& device, const Problem& problem) {
  return time_phases<double>(
      device, problem, problem.b, [&] { return DenseCholesky<double>(device); },
      [&](auto& solver, const auto& values) { solver.compute(values, problem.matrix.rows); },
      [](auto& solver, auto& x) { solver.solve(x); });
}

}  // namespace

std::vector<int> geometric_order(const Pattern& symmetric, const std::vector<Point>& points) {
  const EliminationTree tree = dissect(symmetric, points, static_cast<int>(std::thread::hardware_concurrency()));
  return {tree.order.begin(), tree.order.end()};
}

void enter_unclip(Contenders& contenders) {
  for (const DeviceInfo& info : list_devices()) {
    if (info.name != "cpu" && !info.is_gpu) continue;
    std::printf("%s: %s\n", info.name.c_str(), info.description.c_str());
    const auto device = std::make_shared<Device>(DeviceOptions{.name = info.name});
    const auto enter = [&](Method method, Trial (*run)(Device&, const Problem&), const char* variant = "") {
      contenders.push_back({method, "unclip " + info.name + variant,
                            [=](const Problem& problem) { return run(*device, problem); }, true});
    };
    enter(Method::cholesky, cholesky);
    enter(Method::qr, qr);
    enter(Method::qr, qr_without_q, ", float, no Q");
    enter(Method::triangular, triangular);
    enter(Method::triangular, triangular_from_host, ", host's pattern");
    enter(Method::pcg, pcg);
    enter(Method::pcg, pcg_from_host, ", host's pattern");
    enter(Method::dense, dense);
  }
}

}  // namespace unclip::bench
