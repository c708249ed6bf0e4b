// Stand-ins for Eigen::SimplicialLLT and Eigen::SparseQR, for float and double: change the namespace of the type.
// They take their names from Eigen, and ignore its parameter for the ordering.
#pragma once

#include <Eigen/SparseCore>
#include <memory>

#include "solver/cholesky.h"
#include "solver/eigen_base.h"
#include "solver/qr.h"

namespace unclip {

/// P A P^T = L L^T, from the triangle `UpLo` of A.
template <class Matrix, int UpLo = Eigen::Lower, class Ordering = void>
class SimplicialLLT : public solver::EigenSolver<SimplicialLLT<Matrix, UpLo, Ordering>, Matrix> {
  using Base = solver::EigenSolver<SimplicialLLT, Matrix>;
  friend Base;

 public:
  using typename Base::Factor;
  using typename Base::Permutation;
  using typename Base::Scalar;

  explicit SimplicialLLT(Device& device) : Base(device) {}
  SimplicialLLT() : Base(solver::default_device<Scalar>()) {}
  explicit SimplicialLLT(const Matrix& matrix) : SimplicialLLT() { this->compute(matrix); }

  /// These download the factor.
  Factor matrixU() const { return Base::to_eigen(factored().upper_factor()); }
  Factor matrixL() const { return matrixU().transpose(); }
  Scalar determinant() const { return Eigen::numext::abs2(matrixU().diagonal().prod()); }

  Permutation permutationPinv() const { return Base::to_eigen(factored().plan().order); }
  Permutation permutationP() const { return permutationPinv().inverse(); }

 private:
  static void add_entry(std::vector<Entry<Scalar>>& entries, Entry<Scalar> entry) {
    if (UpLo == Eigen::Lower ? entry.row < entry.column : entry.row > entry.column) return;
    entries.push_back(entry);
    if (entry.row != entry.column) entries.push_back({entry.column, entry.row, entry.value});
  }

  void analyse(const Pattern& pattern) {
    cholesky_.reset();
    cholesky_ = std::make_unique<Cholesky<Scalar>>(
        this->device(), std::make_shared<Plan>(make_plan(pattern, this->device().threads())));
  }
  void factor(std::span<const Scalar> values) { cholesky_->factor(values); }
  void substitute(std::span<const Scalar> b, std::span<Scalar> x, int columns) const {
    std::ranges::copy(b, x.begin());
    cholesky_->solve(x, columns);
  }

  const Cholesky<Scalar>& factored() const {
    this->require_success();
    return *cholesky_;
  }

  std::unique_ptr<Cholesky<Scalar>> cholesky_;
};

/// A P = Q R, for square and least-squares systems. Unlike Eigen's, it refuses a matrix without full column rank, and
/// does not hand out Q.
template <class Matrix, class Ordering = void>
class SparseQR : public solver::EigenSolver<SparseQR<Matrix, Ordering>, Matrix> {
  using Base = solver::EigenSolver<SparseQR, Matrix>;
  friend Base;

 public:
  using typename Base::Factor;
  using typename Base::Permutation;
  using typename Base::Scalar;

  explicit SparseQR(Device& device) : Base(device) {}
  SparseQR() : Base(solver::default_device<Scalar>()) {}
  explicit SparseQR(const Matrix& matrix) : SparseQR() { this->compute(matrix); }

  /// Downloads the square part of R.
  Factor matrixR() const { return Base::to_eigen(factored().upper_factor()); }
  Permutation colsPermutation() const { return Base::to_eigen(factored().plan().normal.order); }
  Eigen::Index rank() const { return factored().plan().unknowns(); }

 private:
  static void add_entry(std::vector<Entry<Scalar>>& entries, Entry<Scalar> entry) { entries.push_back(entry); }

  void analyse(const Pattern& pattern) {
    qr_.reset();
    qr_ = std::make_unique<Qr<Scalar>>(this->device(),
                                       std::make_shared<QrPlan>(make_qr_plan(pattern, this->device().threads())));
  }
  void factor(std::span<const Scalar> values) { qr_->factor(values); }
  void substitute(std::span<const Scalar> b, std::span<Scalar> x, int columns) const { qr_->solve(b, x, columns); }

  const Qr<Scalar>& factored() const {
    this->require_success();
    return *qr_;
  }

  std::unique_ptr<Qr<Scalar>> qr_;
};

}  // namespace unclip
