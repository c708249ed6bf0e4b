#include "solver/iterative/level_triangle.h"

#include <array>
#include <string>

#include "solver/iterative/level_kernels.h"

namespace unclip {
namespace {

template <class Scalar>
void gather_from_host(const std::vector<int>& map, int columns, std::span<const Scalar> source, Scalar absent,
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
std::size_t LevelTriangle<Scalar>::bytes(std::size_t unknowns, std::size_t entries) {
  return 4 * footprint((unknowns + 1) * sizeof(int)) + footprint(entries * sizeof(int)) +
         footprint((entries - unknowns) * sizeof(Mirror));
}

template <class Scalar>
LevelTriangle<Scalar>::LevelTriangle(Device& device, LevelPlan plan)
    : device_(&device),
      plan_(std::move(plan)),
      order(Buffer<int>::borrow(device, plan_.order)),
      level_starts(Buffer<int>::borrow(device, plan_.level_starts)),
      starts(Buffer<int>::borrow(device, plan_.starts)),
      columns(Buffer<int>::borrow(device, plan_.columns)),
      mirror_starts(Buffer<int>::borrow(device, plan_.mirror_starts)),
      mirrors(Buffer<Mirror>::borrow(device, plan_.mirrors)) {}

template <class Scalar>
void LevelTriangle<Scalar>::gather_values(const Buffer<Scalar>& source, Scalar absent, Buffer<Scalar>& values) const {
  const int entries = plan_.starts.back();
  launch(*device_, KERNEL_OF(kernels::LevelSets<Scalar>, gather), items(entries), entries, 1,
         Buffer<int>::borrow(*device_, plan_.sources), source, Offset{0}, absent, values);
}

template <class Scalar>
void LevelTriangle<Scalar>::gather_values(std::span<const Scalar> source, Scalar absent, Buffer<Scalar>& values) const {
  gather_from_host(plan_.sources, 1, source, absent, values);
}

template <class Scalar>
DiagonalFlaws LevelTriangle<Scalar>::inspect(const Buffer<Scalar>& values) const {
  const int unknowns = plan_.unknowns();
  Buffer<int> flaws(*device_, std::array{unknowns, unknowns, unknowns});
  launch(*device_, KERNEL_OF(kernels::LevelSets<Scalar>, find_flaws), items(unknowns), unknowns, order, starts, values,
         flaws);
  const std::vector<int> rows = flaws.download();
  if (rows[0] < unknowns) {
    throw std::invalid_argument("row " + std::to_string(rows[0]) + " of the matrix has a value that is not finite");
  }
  return {rows[1], rows[2]};
}

template <class Scalar>
void LevelTriangle<Scalar>::gather(const Buffer<Scalar>& source, int first_column, Buffer<Scalar>& ordered) const {
  const int unknowns = plan_.unknowns();
  launch(*device_, KERNEL_OF(kernels::LevelSets<Scalar>, gather), items(unknowns), unknowns, columns_in(ordered), order,
         source, Offset{first_column} * unknowns, Scalar{0}, ordered);
}

template <class Scalar>
void LevelTriangle<Scalar>::gather(std::span<const Scalar> source, int first_column, Buffer<Scalar>& ordered) const {
  gather_from_host(plan_.order, columns_in(ordered), source.subspan(first_column * order.size()), Scalar{0}, ordered);
}

template <class Scalar>
void LevelTriangle<Scalar>::scatter(const Buffer<Scalar>& ordered, Buffer<Scalar>& target, int first_column) const {
  const int unknowns = plan_.unknowns();
  launch(*device_, KERNEL_OF(kernels::LevelSets<Scalar>, scatter), items(unknowns), unknowns, columns_in(ordered),
         order, ordered, target, Offset{first_column} * unknowns);
}

template <class Scalar>
void LevelTriangle<Scalar>::scatter(const Buffer<Scalar>& ordered, std::span<Scalar> target, int first_column) const {
  const std::vector<Scalar> downloaded = ordered.download();
  auto next = downloaded.begin();
  for (int column = first_column; next != downloaded.end(); ++column) {
    for (const int unknown : plan_.order) target[column * order.size() + unknown] = *next++;
  }
}

template <class Scalar>
void LevelTriangle<Scalar>::solve(const Buffer<Scalar>& values, Buffer<Scalar>& x) const {
  for (const LevelSweep& sweep : plan_.sweeps) {
    launch(*device_, KERNEL_OF(kernels::LevelSets<Scalar>, sweep_forward), {sweep.groups * columns_in(x)}, sweep,
           plan_.unknowns(), level_starts, starts, columns, values, x);
  }
}

template <class Scalar>
void LevelTriangle<Scalar>::solve_transposed(const Buffer<Scalar>& values, Buffer<Scalar>& x) const {
  for (auto sweep = plan_.sweeps.rbegin(); sweep != plan_.sweeps.rend(); ++sweep) {
    launch(*device_, KERNEL_OF(kernels::LevelSets<Scalar>, sweep_backward), {sweep->groups * columns_in(x)}, *sweep,
           plan_.unknowns(), level_starts, starts, mirror_starts, mirrors, values, x);
  }
}

template <class Scalar>
SparseMatrix<Scalar> LevelTriangle<Scalar>::download_transposed(const Buffer<Scalar>& values) const {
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

template class LevelTriangle<float>;
template class LevelTriangle<double>;

}  // namespace unclip
