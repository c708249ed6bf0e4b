#include "solver/dense_cholesky.h"

#include <algorithm>
#include <array>
#include <numeric>

#include "kernels/runtime/launch.h"
#include "kernels/solver/program.h"
#include "solver/arguments.h"

namespace unclip {

using namespace solver;

namespace solver {
std::string_view dense_source();
}

namespace solver::kernels {
template <class Scalar>
struct Dense {
  SOLVER_PROGRAM(dense_source, 128)
#include "kernels/solver/tiles.cl"
//
#include "kernels/solver/dense.cl"
//
#include "generated/dense_arguments.inc"
};
}  // namespace solver::kernels

namespace {

constexpr int block_columns = 4 * tile_side;

Plan single_front(int size) {
  Plan plan;
  plan.tier_starts = {0};
  if (size == 0) return plan;
  plan.order.resize(size);
  std::iota(plan.order.begin(), plan.order.end(), 0);
  plan.rows = plan.order;
  plan.places.resize(size, -1);
  Front& front = plan.fronts.emplace_back();
  front.pivots = front.rows = size;
  front.parent = -1;
  plan.tier_starts.push_back(1);
  return plan;
}

}  // namespace

template <class Scalar>
DenseCholesky<Scalar>& DenseCholesky<Scalar>::compute(const Buffer<Scalar>& matrix, int size, Triangle triangle) {
  if (matrix.size() && matrix.device() != device_) throw std::invalid_argument("a buffer belongs to another device");
  Buffer<Scalar>& room = make_room(matrix.size(), size);
  room = {};  // so that the copy takes its memory
  room = matrix.clone();
  factor(triangle);
  return *this;
}

template <class Scalar>
DenseCholesky<Scalar>& DenseCholesky<Scalar>::compute(std::span<const Scalar> matrix, int size, Triangle triangle) {
  make_room(matrix.size(), size).upload(matrix);
  factor(triangle);
  return *this;
}

template <class Scalar>
Buffer<Scalar>& DenseCholesky<Scalar>::make_room(std::size_t elements, int size) {
  good_columns_.reset();
  panels_.reset();
  if (size < 0) throw std::invalid_argument("the matrix has a negative size");
  require_size("the matrix", elements, size, size);
  plan_ = std::make_unique<Plan>(single_front(size));
  const MemoryTerms terms = {.budget = device_->memory().available(),
                             .largest_buffer = device_->info().largest_buffer_bytes,
                             .scalar = sizeof(Scalar),
                             .always = DeviceForest::bytes(*plan_),
                             .while_factoring = footprint(sizeof(int)),
                             .while_solving = Panels<Scalar>::solve_bytes(*plan_)};
  panels_ =
      std::make_unique<Panels<Scalar>>(*device_, *plan_, plan_stages(*plan_, panel_and_update_offsets(*plan_), terms));
  return panels_->blocks().window();
}

template <class Scalar>
void DenseCholesky<Scalar>::factor(Triangle triangle) {
  using Kernels = solver::kernels::Dense<Scalar>;
  const int size = plan_->unknowns();
  Buffer<Scalar>& matrix = panels_->blocks().window();
  Buffer<int> failure(*device_, std::array{size});
  const auto factor_tiles = [&](int tiles, int block_start, int block_end, int row, int column) {
    launch(*device_, {tiles},
           typename Kernels::FactorDenseTiles{.size = size,
                                              .block_start = block_start,
                                              .block_end = block_end,
                                              .first_row = row,
                                              .first_column = column,
                                              .matrix = matrix,
                                              .failure = failure});
  };

  if (triangle == Triangle::upper)
    launch(*device_, {size}, typename Kernels::MirrorUpper{.size = size, .matrix = matrix});
  factor_tiles(std::min(size, 1), 0, 0, 0, 0);
  for (int start = 0; start < size; start += block_columns) {
    const int end = std::min(start + block_columns, size), beyond = strips_in(size - end);
    for (int column = start; column < end; column += tile_side) {
      factor_tiles(strips_in(size - column) - 1, start, end, column + tile_side, column);
    }
    factor_tiles(beyond * beyond, start, end, end, end);
  }
  good_columns_ = failure.download().front();
}

template <class Scalar>
DenseInfo DenseCholesky<Scalar>::info() const {
  if (!panels_ || !good_columns_) return DenseInfo::empty;
  return good_columns_ == plan_->unknowns() ? DenseInfo::success : DenseInfo::not_positive_definite;
}

template <class Scalar>
void DenseCholesky<Scalar>::solve(Buffer<Scalar>& x, int columns) {
  require_factor();
  require_size("the right-hand side", x.size(), plan_->order.size(), columns);
  panels_->solve(x, columns);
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
  std::vector<Scalar> factor = panels_->blocks().download();
  const Offset size = plan_->unknowns();
  for (Offset column = 0; column < size; ++column) std::fill_n(factor.begin() + column * size, column, Scalar());
  return factor;
}

template <class Scalar>
void DenseCholesky<Scalar>::require_factor() const {
  if (!panels_ || !good_columns_) throw std::logic_error("no matrix has been factored");
  if (*good_columns_ < plan_->unknowns()) throw NotPositiveDefinite(*good_columns_);
}

template class DenseCholesky<float>;
template class DenseCholesky<double>;
template class DenseCholesky<std::complex<float>>;
template class DenseCholesky<std::complex<double>>;

}  // namespace unclip
