#include "bench/solver/problems.h"

#include <cmath>
#include <numeric>
#include <regex>
#include <stdexcept>

#include "examples/matrix_market.h"
#include "tests/support/least_squares.h"

namespace unclip::bench {
namespace {

using namespace testing;

Problem dense_problem(int size) {
  const std::size_t stride = size;
  Problem problem = {{size, size}, {}, 1, random_vector(size, 1), {}};
  std::vector<double>& values = problem.matrix.values = random_vector(stride * size, 2);
  for (std::size_t column = 0; column < stride; ++column) {
    for (std::size_t row = 0; row < column; ++row) values[column * stride + row] = values[row * stride + column];
    values[column * stride + column] = size;
  }
  for (auto column = values.begin(); column != values.end(); column += size) {
    problem.b.push_back(std::inner_product(column, column + size, problem.x.begin(), 0.0));
  }
  return problem;
}

SparseMatrix<double> read_matrix(const std::string& path) {
  const MarketMatrix matrix = read_matrix_market(path);
  return matrix_from_entries<double>(matrix.rows, matrix.columns, matrix.entries);
}

System read_system(const std::string& matrix_path, const std::string& points_path) {
  SparseMatrix<double> matrix = read_matrix(matrix_path);
  const MarketMatrix coordinates = read_matrix_market(points_path);
  if (coordinates.rows != matrix.columns || coordinates.columns != 2) {
    throw std::invalid_argument(points_path + " needs two columns, and a row for each unknown of " + matrix_path);
  }
  std::vector<Point> points(matrix.columns);
  for (const auto& [row, column, value] : coordinates.entries) {
    (column == 0 ? points[row].x : points[row].y) = static_cast<int>(std::lround(value));
  }
  return {std::move(matrix), std::move(points)};
}

System named_system(Method method, const std::string& name) {
  if (const std::size_t comma = name.find(','); comma != std::string::npos) {
    return read_system(name.substr(0, comma), name.substr(comma + 1));
  }
  if (name.ends_with(".mtx")) return {read_matrix(name)};
  std::smatch parts;
  if (std::regex_match(name, parts, std::regex("cube-(\\d{1,3})"))) return cube(std::stoi(parts[1]));
  const std::string kinds = method == Method::qr ? "plate" : "diffusion|dome";
  if (!std::regex_match(name, parts, std::regex("(" + kinds + ")-(?:(\\d+)x|ragged)(\\d+)"))) {
    throw std::invalid_argument("no problem \"" + name + "\" for this method: name one like " +
                                usual_problems(method).front());
  }
  const Stencil stencil = parts[1] == "dome" ? Stencil::bilaplacian : Stencil::laplacian;
  const int size = std::stoi(parts[3]);
  System system = parts[2].matched ? discs(std::stoi(parts[2]), size, stencil) : ragged(size, stencil, 1);
  if (method == Method::qr) system.matrix = thin_plate_rows(system.points);
  return system;
}

}  // namespace

SparseMatrix<double> lower_triangle(const SparseMatrix<double>& matrix) {
  SparseMatrix<double> lower = {matrix.rows, matrix.columns};
  for (int row = 0; row < matrix.rows; ++row) {
    for (int entry = matrix.starts[row]; entry < matrix.starts[row + 1] && matrix.indices[entry] <= row; ++entry) {
      lower.indices.push_back(matrix.indices[entry]);
      lower.values.push_back(matrix.values[entry]);
    }
    lower.starts.push_back(static_cast<int>(lower.indices.size()));
  }
  return lower;
}

std::vector<std::string> usual_problems(Method method) {
  switch (method) {
    case Method::cholesky:
      return {"diffusion-2000x5", "diffusion-1x72", "diffusion-1x288", "diffusion-1x576", "dome-2000x5",
              "dome-1x72",        "dome-1x288",     "dome-1x576",      "cube-40"};
    case Method::qr:
      return {"plate-1x16", "plate-2000x5", "plate-1x72", "plate-1x288"};
    case Method::dense:
      return {"256", "1024", "4096"};
    default:
      return {"diffusion-2000x5", "diffusion-1x72", "diffusion-1x288"};
  }
}

Problem make_problem(Method method, const std::string& name) {
  if (method == Method::dense) {
    if (!std::regex_match(name, std::regex("\\d{1,5}"))) throw std::invalid_argument("\"" + name + "\" is no size");
    return dense_problem(std::stoi(name));
  }
  auto [matrix, points] = named_system(method, name);
  if (method == Method::triangular) matrix = lower_triangle(matrix);
  const int columns = method == Method::cholesky || method == Method::qr ? 3 : 1;
  std::vector<double> x = random_vector(std::size_t{1} * columns * matrix.columns, 1), b = multiply(matrix, x);
  return {std::move(matrix), std::move(points), columns, std::move(x), std::move(b)};
}

}  // namespace unclip::bench
