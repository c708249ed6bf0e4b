#include "solver/multifrontal/panels.h"

#include <algorithm>
#include <climits>

#include "kernels/runtime/launch.h"
#include "kernels/solver/program.h"
#include "kernels/solver/vectors_cpu.h"

namespace unclip::solver {

std::string_view substitution_source();

namespace kernels {
template <class Scalar>
struct Substitution {
  SOLVER_PROGRAM(substitution_source, 128)
#include "kernels/solver/panel.cl"
//
#include "kernels/solver/substitution.cl"
//
#include "generated/substitution_arguments.inc"
};
}  // namespace kernels

DeviceForest::DeviceForest(Device& device, const Plan& plan)
    : fronts(Buffer<Front>::borrow(device, plan.fronts)),
      order(Buffer<int>::borrow(device, plan.order)),
      places(Buffer<int>::borrow(device, plan.places)) {}

std::size_t DeviceForest::bytes(const Plan& plan) {
  return footprint_of(plan.fronts) + footprint_of(plan.order) + footprint_of(plan.places);
}

template <class Scalar>
std::size_t Panels<Scalar>::solve_bytes(const Plan& plan) {
  return footprint(columns_at_once * plan.rows.size() * sizeof(Scalar));
}

template <class Scalar>
Panels<Scalar>::Panels(Device& device, const Plan& plan, Staging staging)
    : device_(&device), plan_(&plan), staging_(std::move(staging)), forest_(device, plan), blocks_(device, staging_) {}

template <class Scalar>
template <class Kernel>
void Panels<Scalar>::substitute(const Stage& stage, int first_column, int columns, Buffer<Scalar>& x,
                                Buffer<Scalar>& work) {
  blocks_.fetch(stage);
  const int work_rows = static_cast<int>(plan_->rows.size());
  const SolveShape shape = {blocks_.origin(stage), stage.first_front, first_column, columns,
                            plan_->unknowns(),     work_rows};
  launch(*device_, {(stage.last_front - stage.first_front) * columns},
         Kernel{.shape = shape,
                .fronts = forest_.fronts,
                .order = forest_.order,
                .places = forest_.places,
                .panels = blocks_.window(),
                .b = x,
                .work = work});
}

template <class Scalar>
void Panels<Scalar>::solve(Buffer<Scalar>& x, int columns) {
  solve_after(x, columns, [&](int first, int some, Buffer<Scalar>& work) {
    for (const Stage& stage : staging_.stages) {
      substitute<typename kernels::Substitution<Scalar>::SubstituteForward>(stage, first, some, x, work);
    }
  });
}

template <class Scalar>
void Panels<Scalar>::solve_after(Buffer<Scalar>& x, int columns, const Forward& forward) {
  Buffer<Scalar> work(*device_, std::min(columns, columns_at_once) * plan_->rows.size());
  for (int first = 0; first < columns; first += columns_at_once) {
    const int some = std::min(columns - first, columns_at_once);
    forward(first, some, work);
    std::for_each(staging_.stages.rbegin(), staging_.stages.rend(), [&](const Stage& stage) {
      substitute<typename kernels::Substitution<Scalar>::SubstituteBackward>(stage, first, some, x, work);
    });
  }
}

template <class Scalar>
SparseMatrix<Scalar> Panels<Scalar>::download_transposed() const {
  if (plan_->factor_entries() > INT_MAX) throw OutOfMemory("the factor has too many entries for 32-bit indices");
  const std::vector<Scalar> panels = blocks_.download();
  HostVector<Front> fronts = plan_->fronts;
  std::ranges::sort(fronts, {}, &Front::first_pivot);
  SparseMatrix<Scalar> factor{plan_->unknowns(), plan_->unknowns()};
  for (const Front& front : fronts) {
    const auto rows = plan_->rows.begin() + front.first_row;
    for (int pivot = 0; pivot < front.pivots; ++pivot) {
      const auto column = panels.begin() + front.panel + Offset{pivot} * front.rows;
      factor.indices.insert(factor.indices.end(), rows + pivot, rows + front.rows);
      factor.values.insert(factor.values.end(), column + pivot, column + front.rows);
      factor.starts.push_back(static_cast<int>(factor.indices.size()));
    }
  }
  return factor;
}

template class Panels<float>;
template class Panels<double>;

}  // namespace unclip::solver
