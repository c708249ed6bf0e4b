// Solves A X = B from Matrix Market files, in double precision. methods.cpp shows how each solver is called.

#include <getopt.h>

#include <array>
#include <iostream>
#include <optional>

#include "examples/matrix_market.h"
#include "examples/methods.h"
#include "solver/arguments.h"

namespace unclip {
namespace {

constexpr const char* usage =
    "usage: solve A.mtx B.mtx X.mtx [--method cholesky|qr|pcg|dense] [--device auto|cpu|opencl|opencl:N]\n"
    "Writes the solution of A X = B, for qr the least-squares solution. The defaults are cholesky and auto.\n";

struct Request {
  std::string a = {}, b = {}, x = {};
  std::string method = "cholesky", device = "auto";
  bool help = false;
};

std::optional<Request> parse_arguments(int count, char** arguments) {
  constexpr std::array<option, 4> options = {{{"method", required_argument, nullptr, 'm'},
                                              {"device", required_argument, nullptr, 'd'},
                                              {"help", no_argument, nullptr, 'h'}}};
  Request request;
  for (int found = 0; (found = getopt_long(count, arguments, "h", options.data(), nullptr)) != -1;) {
    if (found == '?') return std::nullopt;
    if (found == 'h') return Request{.help = true};
    (found == 'm' ? request.method : request.device) = optarg;
  }
  if (count - optind != 3) return std::nullopt;
  request.a = arguments[optind], request.b = arguments[optind + 1], request.x = arguments[optind + 2];
  if (methods().contains(request.method)) return request;
  std::cerr << "solve: unknown method \"" << request.method << "\"\n";
  return std::nullopt;
}

Problem read_problem(const Request& request) {
  const MarketMatrix a = read_matrix_market(request.a), b = read_matrix_market(request.b);
  if (b.rows != a.rows) {
    throw std::runtime_error(request.b + " has " + std::to_string(b.rows) + " rows, but " + request.a + " has " +
                             std::to_string(a.rows));
  }
  Problem problem = {matrix_from_entries<double>(a.rows, a.columns, a.entries),
                     std::vector<double>(std::size_t{1} * b.rows * b.columns), b.columns};
  for (const auto& [row, column, value] : b.entries) problem.b[std::size_t{1} * column * b.rows + row] += value;
  return problem;
}

void run(const Request& request) {
  Device device({.name = request.device});
  const Problem problem = read_problem(request);
  Solution solution;
  try {
    solution = methods().at(request.method)(device, problem);
    solver::require_finite("the solution", solution.x);
  } catch (const std::bad_alloc&) {
    throw;
  } catch (const std::exception& error) {
    throw std::runtime_error(request.a + ": " + error.what());
  }
  write_matrix_market(request.x, problem.a.columns, problem.columns, solution.x);
  std::cout << request.method << " on " << device.info().name << ": " << solution.report << '\n';
}

}  // namespace
}  // namespace unclip

int main(int count, char** arguments) try {
  const std::optional<unclip::Request> request = unclip::parse_arguments(count, arguments);
  if (!request || request->help) {
    (request ? std::cout : std::cerr) << unclip::usage;
    return request ? 0 : 2;
  }
  unclip::run(*request);
  return 0;
} catch (const std::bad_alloc&) {
  std::cerr << "solve: out of memory\n";
  return 1;
} catch (const std::exception& error) {
  std::cerr << "solve: " << error.what() << '\n';
  return 1;
}
