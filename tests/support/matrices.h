#pragma once

#include <functional>
#include <vector>

#include "solver/entries.h"
#include "solver/ordering/dissection.h"
#include "solver/pattern.h"

namespace unclip::testing {

/// A symmetric positive definite matrix, with a point for each unknown where it has a geometry.
struct System {
  SparseMatrix<double> matrix;
  std::vector<Point> points;
};

enum class Stencil { laplacian, bilaplacian };

/// The 9-point Laplacian or the 13-point bilaplacian on the nodes of a grid for which `inside` holds, zero outside.
System grid_system(int width, int height, Stencil stencil, const std::function<bool(int x, int y)>& inside);

/// A row of discs.
System discs(int count, int radius, Stencil stencil);

/// Blobs of many sizes, with holes and thin bridges.
System ragged(int side, Stencil stencil, unsigned seed);

/// The 7-point Laplacian, with zeros around the cube. It has no points.
System cube(int side);

/// A weighted graph Laplacian with random edges, made definite. It has no points.
System random_graph(int unknowns, int edges, unsigned seed);

/// Likewise a tree, which joins each unknown but the first to an earlier one.
System tree_graph(int unknowns, const std::function<int(int unknown)>& earlier);

/// Uniform between -1 and 1.
std::vector<double> random_vector(std::size_t size, unsigned seed);

/// The matrix times each of the vectors that follow one another in `x`.
std::vector<double> multiply(const SparseMatrix<double>& matrix, const std::vector<double>& x);

std::vector<Entry<double>> entries_of(const SparseMatrix<double>& matrix);

/// Where a row's diagonal lies among the values. It must have one.
int diagonal_entry(const SparseMatrix<double>& matrix, int row);

template <class To, class From>
std::vector<To> converted(const std::vector<From>& values) {
  return {values.begin(), values.end()};
}

/// Infinite when either holds a NaN or their sizes differ.
double largest_difference(const std::vector<double>& a, const std::vector<double>& b);

}  // namespace unclip::testing
