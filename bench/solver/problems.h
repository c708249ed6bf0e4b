#pragma once

#include <string>
#include <vector>

#include "tests/support/matrices.h"

namespace unclip::bench {

enum class Method { cholesky, qr, triangular, pcg, dense };

/// What conjugate gradients must bring |b - A x| / |b| down to.
inline constexpr double pcg_tolerance = 1e-10;

/// A x = b, with a known x. A dense matrix has values and no pattern; a triangular one is lower.
struct Problem {
  SparseMatrix<double> matrix;
  std::vector<Point> points;  ///< empty when the unknowns have no coordinates
  int columns;
  std::vector<double> x, b;
};

SparseMatrix<double> lower_triangle(const SparseMatrix<double>& matrix);

/// The names of the problems that a method is timed on when none is given.
std::vector<std::string> usual_problems(Method method);

/// `name` is "diffusion-DxR" or "dome-DxR" for D discs of radius R, "plate-DxR" for QR, or the size of a dense matrix.
/// "raggedS" in place of "DxR" gives blobs with holes and bridges in a square of side S.
/// "cube-S" is diffusion in a cube of side S, and has no points. Nor has "A.mtx", which is any Matrix Market file.
/// "A.mtx,POINTS.mtx" takes them from a second file, with a row (x, y) for each unknown.
Problem make_problem(Method method, const std::string& name);

}  // namespace unclip::bench
