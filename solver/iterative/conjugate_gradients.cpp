#include "solver/iterative/conjugate_gradients.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "solver/error.h"
#include "solver/iterative/wave_values.h"

namespace unclip::solver {
namespace {

// Between two waits for the device lie a quarter of the iterations so far, since those past the goal are wasted.
constexpr int fewest_per_look = 4, most_per_look = 8;
constexpr int rounding_allowance = 16;  // epsilons of |A| |x|: what a correct x may leave as its residual

}  // namespace

template <class Scalar>
std::size_t ConjugateGradients<Scalar>::bytes(std::size_t unknowns) {
  return 5 * footprint(unknowns * sizeof(Scalar)) + footprint(items(static_cast<int>(unknowns)).count * sizeof(Sums)) +
         footprint(sizeof(Progress));
}

template <class Scalar>
ConjugateGradients<Scalar>::ConjugateGradients(const WaveTriangle& triangle, const Buffer<Scalar>& matrix,
                                               const Buffer<Scalar>& factor)
    : triangle_(triangle),
      matrix_(matrix),
      factor_(factor),
      device_(triangle.device()),
      length_(triangle.unknowns()),
      sums_(device_, items(length_).count),
      progress_(device_, 1) {
  static_assert(Kernels::summed_at_once == items_per_group);
  for (Buffer<Scalar>* vector : {&b_, &x_, &r_, &p_, &work_}) *vector = Buffer<Scalar>(device_, length_);
}

template <class Scalar>
void ConjugateGradients<Scalar>::set_right_hand_side(const Buffer<Scalar>& b, int column) {
  copy(b, column, b_, 0);
  x_.clear();
}

template <class Scalar>
void ConjugateGradients<Scalar>::set_right_hand_side(std::span<const Scalar> b, int column) {
  b_.upload(b.subspan(b_.size() * column, length_));
  x_.clear();
}

template <class Scalar>
void ConjugateGradients<Scalar>::copy(const Buffer<Scalar>& source, int from_column, Buffer<Scalar>& target,
                                      int to_column) {
  launch(device_, items(length_),
         typename Kernels::CopyVector{.length = length_,
                                      .source = source,
                                      .from = Offset{from_column} * length_,
                                      .target = target,
                                      .to = Offset{to_column} * length_});
}

// The residual that the iteration carries along drifts from the true one, so with `checks_residual` that one
// decides.
template <class Scalar>
typename ConjugateGradients<Scalar>::Outcome ConjugateGradients<Scalar>::run(double tolerance, int most_iterations,
                                                                             bool checks_residual) {
  scale_ = 1;
  const Scalar magnitude = read_sums(b_, b_).magnitudes;
  if (!std::isfinite(magnitude)) throw std::invalid_argument("the right-hand side has a value that is not finite");
  if (magnitude == 0) {
    x_.clear();
    return {0, 0};
  }
  scale_ = 1 / std::max(magnitude / static_cast<Scalar>(length_), std::numeric_limits<Scalar>::min());
  const double size = norm(b_), goal = tolerance * size;

  double residual = restart(), allowed = goal;
  if (!std::isfinite(residual)) throw std::invalid_argument("the guess has a value that is not finite, or too large");
  int iterations = 0;
  while (!(residual <= allowed)) {
    const Progress end =
        descend({static_cast<Scalar>(goal * goal), 0, 0, 0, iterations, most_iterations, Kernels::iterating});
    if (end.status == Kernels::indefinite) {
      throw SolverError("the matrix is not positive definite: conjugate gradients met a negative curvature");
    }
    if (end.iterations == iterations) throw NotConverged(iterations, residual / size);
    iterations = end.iterations;
    allowed = iterations < most_iterations ? goal + rounding_error() : goal;
    residual = restart();
    if (!checks_residual && iterations < most_iterations) break;
  }
  return {iterations, residual / size};
}

template <class Scalar>
typename ConjugateGradients<Scalar>::Progress ConjugateGradients<Scalar>::descend(Progress progress) {
  progress_.upload({&progress, 1});
  while (progress.status == Kernels::iterating) {
    for (int i = std::clamp(progress.iterations / 4, fewest_per_look, most_per_look); i > 0; --i) iterate();
    progress_.download({&progress, 1});
  }
  return progress;
}

// `work_` holds r, then z = L^-T L^-1 r, then A p, and the new r.
template <class Scalar>
void ConjugateGradients<Scalar>::iterate() {
  const int parts = items(length_).count;
  for (const bool transposed : {false, true}) sweep(triangle_, factor_, transposed, work_);
  sum_parts(r_, work_);
  launch(device_, {1}, typename Kernels::ChooseDirection{.count = parts, .parts = sums_, .progress = progress_});
  launch(device_, items(length_),
         typename Kernels::Turn{.length = length_, .progress = progress_, .z = work_, .p = p_});
  multiply(p_, false);
  launch(device_, {1}, typename Kernels::ChooseStep{.count = parts, .parts = sums_, .progress = progress_});
  launch(device_, items(length_),
         typename Kernels::Advance{.length = length_, .progress = progress_, .p = p_, .work = work_, .x = x_, .r = r_});
}

// r = b - A x. Returns its norm.
template <class Scalar>
double ConjugateGradients<Scalar>::restart() {
  multiply(x_, false);
  launch(device_, items(length_), typename Kernels::FindResidual{.length = length_, .b = b_, .work = work_, .r = r_});
  return norm(r_);
}

// A system without a solution drives x along a null vector, until its rounding error would excuse any residual. Then
// the energy x.A x = x.b is itself lost in rounding, and nothing is allowed.
template <class Scalar>
double ConjugateGradients<Scalar>::rounding_error() {
  multiply(x_, true);
  const double error = std::numeric_limits<Scalar>::epsilon() * norm(work_);
  const Sums sums = read_sums(x_, b_);
  return sums.products > error * std::sqrt(static_cast<double>(sums.squares)) ? rounding_allowance * error : 0;
}

template <class Scalar>
void ConjugateGradients<Scalar>::multiply(const Buffer<Scalar>& vector, bool absolute) {
  launch(device_, items(length_),
         typename Kernels::Multiply{.length = length_,
                                    .absolute = static_cast<int>(absolute),
                                    .scale = scale_,
                                    .starts = triangle_.starts,
                                    .columns = triangle_.columns,
                                    .mirror_starts = triangle_.mirror_starts,
                                    .mirrors = triangle_.mirrors,
                                    .values = matrix_,
                                    .x = vector,
                                    .y = work_,
                                    .parts = sums_});
}

template <class Scalar>
void ConjugateGradients<Scalar>::sum_parts(const Buffer<Scalar>& a, const Buffer<Scalar>& b) {
  launch(device_, items(length_),
         typename Kernels::SumParts{.length = length_, .scale = scale_, .a = a, .b = b, .parts = sums_});
}

template <class Scalar>
typename ConjugateGradients<Scalar>::Sums ConjugateGradients<Scalar>::read_sums(const Buffer<Scalar>& a,
                                                                                const Buffer<Scalar>& b) {
  sum_parts(a, b);
  if (sums_.size() > 1) launch(device_, {1}, typename Kernels::SumWhole{.count = items(length_).count, .parts = sums_});
  Sums sums;
  sums_.download({&sums, 1});
  return sums;
}

template <class Scalar>
double ConjugateGradients<Scalar>::norm(const Buffer<Scalar>& a) {
  return std::sqrt(static_cast<double>(read_sums(a, a).squares));
}

template class ConjugateGradients<float>;
template class ConjugateGradients<double>;

}  // namespace unclip::solver
