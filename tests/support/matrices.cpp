#include "tests/support/matrices.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <random>

namespace unclip::testing {
namespace {

double stencil_weight(Stencil stencil, int dx, int dy) {
  constexpr double laplacian[3][3] = {{3, -0.5, 0}, {-0.5, -0.25, 0}, {0, 0, 0}};
  constexpr double bilaplacian[3][3] = {{20, -8, 1}, {-8, 2, 0}, {1, 0, 0}};
  return (stencil == Stencil::laplacian ? laplacian : bilaplacian)[std::abs(dy)][std::abs(dx)];
}

System graph_system(int unknowns, const std::vector<Entry<double>>& weights) {
  std::vector<Entry<double>> entries(unknowns);
  for (int i = 0; i < unknowns; ++i) entries[i] = {i, i, 0.1};
  for (const auto& [i, j, weight] : weights) {
    entries.insert(entries.end(), {{i, i, weight}, {j, j, weight}, {i, j, -weight}, {j, i, -weight}});
  }
  return {matrix_from_entries<double>(unknowns, unknowns, entries), {}};
}

}  // namespace

System grid_system(int width, int height, Stencil stencil, const std::function<bool(int, int)>& inside) {
  System system;
  const std::size_t stride = width + 4;
  std::vector<int> unknown_at(stride * (height + 4), -1);
  for (int i = 0; i < width * height; ++i) {
    const Point point = {i % width, i / width};
    if (!inside(point.x, point.y)) continue;
    unknown_at[(point.y + 2) * stride + point.x + 2] = static_cast<int>(system.points.size());
    system.points.push_back(point);
  }
  SparseMatrix<double>& matrix = system.matrix;
  matrix.rows = matrix.columns = static_cast<int>(system.points.size());
  for (const Point point : system.points) {
    for (int i = 0; i < 25; ++i) {
      const int neighbour = unknown_at[(point.y + i / 5) * stride + point.x + i % 5];
      const double weight = stencil_weight(stencil, i % 5 - 2, i / 5 - 2);
      if (neighbour < 0 || weight == 0) continue;
      matrix.indices.push_back(neighbour);
      matrix.values.push_back(weight);
    }
    matrix.starts.push_back(static_cast<int>(matrix.indices.size()));
  }
  return system;
}

System discs(int count, int radius, Stencil stencil) {
  const int side = 2 * radius + 7, centre = radius + 3;
  return grid_system(side * count, side, stencil, [=](int x, int y) {
    const int dx = x % side - centre, dy = y - centre;
    return dx * dx + dy * dy <= radius * radius;
  });
}

System ragged(int side, Stencil stencil, unsigned seed) {
  const std::vector<double> waves = random_vector(36, seed);
  return grid_system(side, side, stencil, [&](int x, int y) {
    double height = 0.4;
    for (std::size_t i = 0; i < waves.size(); i += 3) {
      const double frequency = 0.1 + 0.02 * static_cast<double>(i);
      height += std::sin(frequency * (waves[i] * x + waves[i + 1] * y) + 3 * waves[i + 2]);
    }
    return height > 0;
  });
}

System cube(int side) {
  std::vector<Entry<double>> entries;
  for (int node = 0; node < side * side * side; ++node) {
    entries.push_back({node, node, 6});
    for (const int step : {1, side, side * side}) {
      if (node / step % side > 0) entries.insert(entries.end(), {{node, node - step, -1}, {node - step, node, -1}});
    }
  }
  return {matrix_from_entries<double>(side * side * side, side * side * side, entries)};
}

System random_graph(int unknowns, int edges, unsigned seed) {
  std::mt19937 random(seed);
  std::vector<Entry<double>> weights(edges);
  for (auto& [i, j, weight] : weights) {
    i = static_cast<int>(random() % unknowns), j = static_cast<int>(random() % unknowns);
    weight = static_cast<double>(1 + random() % 8) / 4;
  }
  return graph_system(unknowns, weights);
}

System tree_graph(int unknowns, const std::function<int(int)>& earlier) {
  std::vector<Entry<double>> weights;
  for (int i = 1; i < unknowns; ++i) weights.push_back({i, earlier(i), 1});
  return graph_system(unknowns, weights);
}

std::vector<double> random_vector(std::size_t size, unsigned seed) {
  std::mt19937 random(seed);
  std::vector<double> values(size);
  for (double& value : values) value = static_cast<double>(random()) / (1U << 31) - 1;
  return values;
}

std::vector<double> multiply(const SparseMatrix<double>& matrix, const std::vector<double>& x) {
  std::vector<double> products;
  for (std::size_t first = 0; first < x.size(); first += matrix.columns) {
    for (int row = 0; row < matrix.rows; ++row) {
      double sum = 0;
      for (int entry = matrix.starts[row]; entry < matrix.starts[row + 1]; ++entry) {
        sum += matrix.values[entry] * x[first + matrix.indices[entry]];
      }
      products.push_back(sum);
    }
  }
  return products;
}

std::vector<Entry<double>> entries_of(const SparseMatrix<double>& matrix) {
  std::vector<Entry<double>> entries;
  for (int row = 0; row < matrix.rows; ++row) {
    for (const int column : matrix.pattern().row(row)) entries.push_back({row, column, matrix.values[entries.size()]});
  }
  return entries;
}

int diagonal_entry(const SparseMatrix<double>& matrix, int row) {
  const auto first = matrix.indices.begin();
  return static_cast<int>(std::lower_bound(first + matrix.starts[row], first + matrix.starts[row + 1], row) - first);
}

double largest_difference(const std::vector<double>& a, const std::vector<double>& b) {
  constexpr double infinity = std::numeric_limits<double>::infinity();
  if (a.size() != b.size()) return infinity;
  double largest = 0;
  for (std::size_t i = 0; i < a.size(); ++i) {
    const double difference = std::abs(a[i] - b[i]);
    largest = std::isnan(difference) ? infinity : std::max(largest, difference);
  }
  return largest;
}

}  // namespace unclip::testing
