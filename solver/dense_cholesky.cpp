#include "solver/dense_cholesky.h"

#include <algorithm>
#include <array>

#include "kernels/runtime/launch.h"
#include "kernels/solver/program.h"
#include "kernels/solver/tall_cpu.h"
#include "kernels/solver/vectors_cpu.h"
#include "solver/arguments.h"
#include "solver/multifrontal/dense_schedule.h"

namespace unclip {

using namespace solver;

namespace solver {
std::string_view dense_source();
std::string_view dense_solve_source();
}  // namespace solver

namespace solver::kernels {
template <class Scalar>
struct Dense {
  SOLVER_PROGRAM(dense_source, 128)
#include "kernels/solver/dense.cl"
//
#include "generated/dense_arguments.inc"
};

template <class Scalar>
struct DenseSolve {
  SOLVER_PROGRAM(dense_solve_source, 256)
#include "kernels/solver/panel.cl"
//
#include "kernels/solver/dense_solve.cl"
//
#include "generated/dense_solve_arguments.inc"
};
}  // namespace solver::kernels

template <class Scalar>
DenseCholesky<Scalar>& DenseCholesky<Scalar>::compute(const Buffer<Scalar>& matrix, int size, Triangle triangle) {
  if (matrix.size() && matrix.device() != device_) throw std::invalid_argument("a buffer belongs to another device");
  good_columns_.reset();
  matrix_ = {};  // so that the next takes its memory
  if (size < 0) throw std::invalid_argument("the matrix has a negative size");
  require_size("the matrix", matrix.size(), size, size);
  size_ = size;
  matrix_ = Buffer<Scalar>(*device_, padded_size(size) * padded_stride(size));
  launch(*device_, {padded_size(size)},
         typename solver::kernels::Dense<Scalar>::PadTriangle{.size = size,
                                                              .is_upper = static_cast<int>(triangle == Triangle::upper),
                                                              .source = matrix,
                                                              .matrix = matrix_});
  factor();
  return *this;
}

template <class Scalar>
DenseCholesky<Scalar>& DenseCholesky<Scalar>::compute(std::span<const Scalar> matrix, int size, Triangle triangle) {
  good_columns_.reset();
  return compute(Buffer<Scalar>::borrow(*device_, matrix), size, triangle);
}

template <class Scalar>
void DenseCholesky<Scalar>::factor() {
  using Kernels = solver::kernels::Dense<Scalar>;
  const int size = padded_size(size_);
  Buffer<int> failure(*device_, std::array{size_});
  Buffer<Scalar> diagonals(*device_, std::size_t{tile_side} * size);
  const DenseSchedule schedule = schedule_dense(strips_in(size), device_->info().compute_units);
  const auto updates = Buffer<DenseUpdate>::borrow(*device_, schedule.updates);
  for (int column = 0; const auto [finishers, first_update, count] : schedule.steps) {
    launch(*device_, {finishers + count},
           typename Kernels::FactorDenseStep{.size = size,
                                             .column = std::exchange(column, column + tile_side),
                                             .finishers = finishers,
                                             .first_update = first_update,
                                             .updates = updates,
                                             .matrix = matrix_,
                                             .diagonals = diagonals,
                                             .failure = failure});
  }
  launch(*device_, {strips_in(size) * strips_in(solved_block_side)},
         typename Kernels::CompleteBlocks{.size = size, .diagonals = diagonals, .matrix = matrix_});
  good_columns_ = failure.download().front();
}

template <class Scalar>
DenseInfo DenseCholesky<Scalar>::info() const {
  if (!good_columns_ || (size_ > 0 && matrix_.size() == 0)) return DenseInfo::empty;
  return good_columns_ == size_ ? DenseInfo::success : DenseInfo::not_positive_definite;
}

template <class Scalar>
void DenseCholesky<Scalar>::solve(Buffer<Scalar>& x, int columns) {
  using Kernels = solver::kernels::DenseSolve<Scalar>;
  require_factor();
  require_size("the right-hand side", x.size(), size_, columns);
  const int blocks = (size_ + solved_block_side - 1) / solved_block_side;
  for (const int adjoint : {0, 1}) {
    for (int block = 0; block < blocks; ++block) {
      const int first = (adjoint ? blocks - 1 - block : block) * solved_block_side;
      const int side = std::min<int>(solved_block_side, size_ - first);
      const int strips = strips_in(adjoint ? first : size_ - first - side);
      launch(*device_, {columns},
             typename Kernels::SolveDenseBlock{
                 .size = size_, .first = first, .side = side, .adjoint = adjoint, .factor = matrix_, .vectors = x});
      launch(*device_, {columns * strips},
             typename Kernels::SubtractDenseBlock{.size = size_,
                                                  .first = first,
                                                  .side = side,
                                                  .adjoint = adjoint,
                                                  .strips = strips,
                                                  .factor = matrix_,
                                                  .vectors = x});
    }
  }
}

template <class Scalar>
void DenseCholesky<Scalar>::solve(std::span<Scalar> x, int columns) {
  Buffer<Scalar> on_device(*device_, x);
  solve(on_device, columns);
  on_device.download(x);
}

template <class Scalar>
std::vector<Scalar> DenseCholesky<Scalar>::lower_factor() const {
  require_factor();
  const std::vector<Scalar> padded = matrix_.download();
  std::vector<Scalar> factor(std::size_t{1} * size_ * size_);
  for (Offset column = 0; column < size_; ++column) {
    std::copy_n(padded.begin() + column * (padded_stride(size_) + 1), size_ - column,
                factor.begin() + column * (size_ + 1));
  }
  return factor;
}

template <class Scalar>
void DenseCholesky<Scalar>::require_factor() const {
  require_factored(info() != DenseInfo::empty);
  if (*good_columns_ < size_) throw NotPositiveDefinite(*good_columns_);
}

template class DenseCholesky<float>;
template class DenseCholesky<double>;
template class DenseCholesky<std::complex<float>>;
template class DenseCholesky<std::complex<double>>;

}  // namespace unclip
