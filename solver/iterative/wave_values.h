// What can be done with values in the order of a WaveTriangle's `columns`.
#pragma once

#include "solver/iterative/wave_triangle.h"

namespace unclip::solver {

/// The first rows whose diagonal is zero and negative; the number of rows for none.
struct DiagonalFlaws {
  int zero, negative;
};

/// Picks the triangle from the values of the pattern. Throws std::invalid_argument for one that is not finite.
template <class Scalar>
DiagonalFlaws gather_values(const WaveTriangle& triangle, const Buffer<Scalar>& source, bool has_unit_diagonal,
                            Buffer<Scalar>& values);

/// x = L^-1 x, or L^-T x, for all the vectors in `x`.
template <class Scalar>
void sweep(const WaveTriangle& triangle, const Buffer<Scalar>& values, bool transposed, Buffer<Scalar>& x);

/// L^T by rows. Rows and columns are positions in the plan's order.
template <class Scalar>
SparseMatrix<Scalar> download_transposed(const WaveTriangle& triangle, const Buffer<Scalar>& values);

}  // namespace unclip::solver
