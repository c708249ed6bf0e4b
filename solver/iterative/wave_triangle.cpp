#include "solver/iterative/wave_triangle.h"

#include <array>
#include <string>

#include "solver/iterative/wave_kernels.h"

namespace unclip::solver {
namespace {

template <class Scalar>
void gather_from_host(std::span<const int> map, int columns, std::span<const Scalar> source, Scalar absent,
                      Buffer<Scalar>& target) {
  std::vector<Scalar> gathered;
  gathered.reserve(target.size());
  for (int column = 0; column < columns; ++column) {
    for (const int index : map) gathered.push_back(index < 0 ? absent : source[column * map.size() + index]);
  }
  target.upload(gathered);
}

}  // namespace

template <class Scalar>
std::size_t WaveTriangle<Scalar>::bytes(std::size_t unknowns, std::size_t entries) {
  return 4 * footprint((unknowns + 1) * sizeof(int)) + footprint(entries * sizeof(int)) +
         footprint((entries - unknowns) * sizeof(Mirror));
}

template <class Scalar>
WaveTriangle<Scalar>::WaveTriangle(Device& device, WavePlan plan)
    : device_(&device),
      plan_(std::move(plan)),
      order(Buffer<int>::borrow(device, plan_.order)),
      wave_starts(Buffer<int>::borrow(device, plan_.wave_starts)),
      starts(Buffer<int>::borrow(device, plan_.starts)),
      columns(Buffer<int>::borrow(device, plan_.columns)),
      mirror_starts(Buffer<int>::borrow(device, plan_.mirror_starts)),
      mirrors(Buffer<Mirror>::borrow(device, plan_.mirrors)) {}

template <class Scalar>
void WaveTriangle<Scalar>::gather_values(const Buffer<Scalar>& source, Scalar absent, Buffer<Scalar>& values) const {
  const int entries = plan_.starts.back();
  launch(*device_, items(entries),
         typename kernels::Waves<Scalar>::Gather{.length = entries,
                                                 .columns = 1,
                                                 .map = Buffer<int>::borrow(*device_, plan_.sources),
                                                 .source = source,
                                                 .first = Offset{0},
                                                 .absent = absent,
                                                 .target = values});
}

template <class Scalar>
void WaveTriangle<Scalar>::gather_values(std::span<const Scalar> source, Scalar absent, Buffer<Scalar>& values) const {
  gather_from_host(plan_.sources, 1, source, absent, values);
}

template <class Scalar>
DiagonalFlaws WaveTriangle<Scalar>::inspect(const Buffer<Scalar>& values) const {
  const int unknowns = plan_.unknowns();
  Buffer<int> flaws(*device_, std::array{unknowns, unknowns, unknowns});
  launch(*device_, items(unknowns),
         typename kernels::Waves<Scalar>::FindFlaws{
             .unknowns = unknowns, .order = order, .starts = starts, .values = values, .flaws = flaws});
  const std::vector<int> rows = flaws.download();
  if (rows[0] < unknowns) {
    throw std::invalid_argument("row " + std::to_string(rows[0]) + " of the matrix has a value that is not finite");
  }
  return {rows[1], rows[2]};
}

template <class Scalar>
void WaveTriangle<Scalar>::gather(const Buffer<Scalar>& source, int first_column, Buffer<Scalar>& ordered) const {
  const int unknowns = plan_.unknowns();
  launch(*device_, items(unknowns),
         typename kernels::Waves<Scalar>::Gather{.length = unknowns,
                                                 .columns = columns_in(ordered),
                                                 .map = order,
                                                 .source = source,
                                                 .first = Offset{first_column} * unknowns,
                                                 .absent = Scalar{0},
                                                 .target = ordered});
}

template <class Scalar>
void WaveTriangle<Scalar>::gather(std::span<const Scalar> source, int first_column, Buffer<Scalar>& ordered) const {
  gather_from_host(plan_.order, columns_in(ordered), source.subspan(first_column * order.size()), Scalar{0}, ordered);
}

template <class Scalar>
void WaveTriangle<Scalar>::scatter(const Buffer<Scalar>& ordered, Buffer<Scalar>& target, int first_column) const {
  const int unknowns = plan_.unknowns();
  launch(*device_, items(unknowns),
         typename kernels::Waves<Scalar>::Scatter{.length = unknowns,
                                                  .columns = columns_in(ordered),
                                                  .map = order,
                                                  .source = ordered,
                                                  .target = target,
                                                  .first = Offset{first_column} * unknowns});
}

template <class Scalar>
void WaveTriangle<Scalar>::scatter(const Buffer<Scalar>& ordered, std::span<Scalar> target, int first_column) const {
  const std::vector<Scalar> downloaded = ordered.download();
  auto next = downloaded.begin();
  for (int column = first_column; next != downloaded.end(); ++column) {
    for (const int unknown : plan_.order) target[column * order.size() + unknown] = *next++;
  }
}

template <class Scalar>
void WaveTriangle<Scalar>::solve(const Buffer<Scalar>& values, Buffer<Scalar>& x) const {
  for (const WaveSweep& sweep : plan_.sweeps) {
    launch(*device_, {sweep.groups * columns_in(x)},
           typename kernels::Waves<Scalar>::SweepForward{.sweep = sweep,
                                                         .unknowns = plan_.unknowns(),
                                                         .wave_starts = wave_starts,
                                                         .starts = starts,
                                                         .columns = columns,
                                                         .values = values,
                                                         .vectors = x});
  }
}

template <class Scalar>
void WaveTriangle<Scalar>::solve_transposed(const Buffer<Scalar>& values, Buffer<Scalar>& x) const {
  for (auto sweep = plan_.sweeps.rbegin(); sweep != plan_.sweeps.rend(); ++sweep) {
    launch(*device_, {sweep->groups * columns_in(x)},
           typename kernels::Waves<Scalar>::SweepBackward{.sweep = *sweep,
                                                          .unknowns = plan_.unknowns(),
                                                          .wave_starts = wave_starts,
                                                          .starts = starts,
                                                          .mirror_starts = mirror_starts,
                                                          .mirrors = mirrors,
                                                          .values = values,
                                                          .vectors = x});
  }
}

template <class Scalar>
SparseMatrix<Scalar> WaveTriangle<Scalar>::download_transposed(const Buffer<Scalar>& values) const {
  const std::vector<Scalar> lower = values.download();
  SparseMatrix<Scalar> upper = {plan_.unknowns(), plan_.unknowns()};
  const auto add = [&](Mirror mirror) {
    upper.indices.push_back(mirror.row);
    upper.values.push_back(lower[mirror.entry]);
  };
  for (int row = 0; row < upper.rows; ++row) {
    add({row, plan_.starts[row + 1] - 1});
    for (int at = plan_.mirror_starts[row]; at < plan_.mirror_starts[row + 1]; ++at) add(plan_.mirrors[at]);
    upper.starts.push_back(static_cast<int>(upper.indices.size()));
  }
  return upper;
}

template class WaveTriangle<float>;
template class WaveTriangle<double>;

}  // namespace unclip::solver
