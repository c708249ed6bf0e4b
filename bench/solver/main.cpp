// Times the solver's methods beside their peers. docs/solver_performance.md gives the method and the results.

#include <algorithm>
#include <cstdio>
#include <limits>
#include <map>
#include <regex>
#include <stdexcept>

#include "bench/solver/contender.h"

namespace unclip::bench {
namespace {

constexpr int most_runs = 9;
constexpr double enough_time = 1000;  // milliseconds for one contender, after which it gets no more runs

constexpr const char* usage = "usage: solver_bench cholesky|qr|triangular|pcg|dense [--only REGEX] [PROBLEM...]";

struct Result {
  std::string name;
  double total, numeric;

  bool is_ours() const { return name.starts_with("unclip"); }
};

Contenders all_contenders() {
  Contenders contenders;
  enter_unclip(contenders);
  enter_eigen(contenders);
#ifdef WITH_SUITESPARSE
  enter_suitesparse(contenders);
#endif
#ifdef WITH_CUDSS
  enter_cudss(contenders);
#endif
#ifdef WITH_CUSOLVER
  enter_cusolver(contenders);
#endif
#ifdef WITH_CUSPARSE
  enter_cusparse(contenders);
#endif
  return contenders;
}

Result measure(const Contender& contender, const Problem& problem) {
  Trial best = contender.run(problem);
  double spent = contender.warms_up ? 0 : best.total(), numeric = best.numeric();
  for (int run = 1; run < most_runs && spent < enough_time; ++run) {
    Trial trial = contender.run(problem);
    spent += trial.total();
    numeric = std::min(numeric, trial.numeric());
    if (trial.total() < best.total()) best = std::move(trial);
  }
  std::printf("  %-36s %9.2f %9.2f %9.2f %9.2f %9.2f %8.0e", contender.name.c_str(), best.analysis, best.factor,
              best.solve, best.total(), numeric, testing::largest_difference(best.x, problem.x));
  std::printf(best.iterations ? " %d iterations\n" : "\n", best.iterations);
  return {contender.name, best.total(), numeric};
}

void print_ratios(const std::vector<Result>& results) {
  double total = std::numeric_limits<double>::infinity(), numeric = total;
  for (const Result& peer : results) {
    if (!peer.is_ours()) total = std::min(total, peer.total), numeric = std::min(numeric, peer.numeric);
  }
  if (std::ranges::all_of(results, &Result::is_ours)) return;
  for (const Result& ours : results) {
    if (!ours.is_ours()) continue;
    std::printf("  %s has %.2f times the speed of the best peer; in factor and solve alone, %.2f\n", ours.name.c_str(),
                total / ours.total, numeric / ours.numeric);
  }
}

void run(std::vector<std::string> arguments) {
  const std::map<std::string, Method> methods = {{"cholesky", Method::cholesky},
                                                 {"qr", Method::qr},
                                                 {"triangular", Method::triangular},
                                                 {"pcg", Method::pcg},
                                                 {"dense", Method::dense}};
  if (arguments.empty() || !methods.contains(arguments.front())) throw std::invalid_argument(usage);
  const Method method = methods.at(arguments.front());
  const bool selects = arguments.size() > 2 && arguments[1] == "--only";
  const std::regex only(selects ? arguments[2] : "");
  arguments.erase(arguments.begin(), arguments.begin() + (selects ? 3 : 1));

  const Contenders contenders = all_contenders();
  for (const std::string& name : arguments.empty() ? usual_problems(method) : arguments) {
    const Problem problem = make_problem(method, name);
    std::printf("%s: %d unknowns\n  %-36s %9s %9s %9s %9s %9s %8s\n", name.c_str(), problem.matrix.columns,
                "milliseconds", "analysis", "factor", "solve", "total", "numeric", "error");
    std::vector<Result> results;
    for (const Contender& contender : contenders) {
      if (contender.method == method && contender.takes(problem) && std::regex_search(contender.name, only))
        results.push_back(measure(contender, problem));
    }
    print_ratios(results);
  }
}

}  // namespace
}  // namespace unclip::bench

int main(int count, char** arguments) {
  std::setvbuf(stdout, nullptr, _IOLBF, 0);
  try {
    unclip::bench::run({arguments + 1, arguments + count});
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
  }
}
