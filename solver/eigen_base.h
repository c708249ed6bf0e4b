#pragma once

#include <Eigen/SparseCore>
#include <optional>
#include <string>
#include <utility>

#include "kernels/runtime/device.h"
#include "solver/arguments.h"
#include "solver/entries.h"
#include "solver/error.h"

namespace unclip::solver {

/// The device of adapters that are given none: a GPU that has the precision, else the CPU. Opened on first use.
template <class Scalar>
Device& default_device() {
  static Device automatic;
  if (std::is_same_v<Scalar, float> || automatic.info().has_double) return automatic;
  static Device cpu({.name = "cpu"});
  return cpu;
}

/// Eigen's sparse solver concept around a method that can `add_entry`, `analyse`, `factor` and `substitute`.
/// As in Eigen, a matrix that does not suit shows in `info`. Solving after that throws, and so do a device's errors.
template <class Method, class Matrix>
class EigenSolver : public Eigen::SparseSolverBase<Method> {
 public:
  using MatrixType = Matrix;
  using Scalar = typename Matrix::Scalar;
  using RealScalar = Scalar;
  using StorageIndex = typename Matrix::StorageIndex;
  using Factor = Eigen::SparseMatrix<Scalar, Eigen::ColMajor, StorageIndex>;
  using Permutation = Eigen::PermutationMatrix<Eigen::Dynamic, Eigen::Dynamic, StorageIndex>;
  enum { ColsAtCompileTime = Eigen::Dynamic, MaxColsAtCompileTime = Eigen::Dynamic };

  Method& compute(const Matrix& matrix) {
    analyzePattern(matrix);
    if (info_ == Eigen::Success) factorize(matrix);
    return this->derived();
  }

  void analyzePattern(const Matrix& matrix) {
    this->m_isInitialized = true;
    rows_ = matrix.rows(), columns_ = matrix.cols();
    analysed_.reset();
    attempt([&] {
      SparseMatrix<Scalar> shape = from_eigen(matrix, false);
      this->derived().analyse(shape.pattern());
      shape.values = std::vector<Scalar>();
      analysed_ = std::move(shape);
    });
  }

  /// The matrix must have the pattern that was analysed.
  void factorize(const Matrix& matrix) {
    attempt([&] {
      const SparseMatrix<Scalar> ours = from_eigen(matrix, true);
      if (!analysed_ || ours.columns != columns_ || ours.starts != analysed_->starts ||
          ours.indices != analysed_->indices) {
        throw std::invalid_argument("the pattern of this matrix has not been analysed");
      }
      this->derived().factor(ours.values);
    });
  }

  Eigen::ComputationInfo info() const { return info_; }
  const std::string& lastErrorMessage() const { return error_; }
  Eigen::Index rows() const { return rows_; }
  Eigen::Index cols() const { return columns_; }
  Device& device() const { return *device_; }

  // What the expression that `solve` returns calls.
  using Eigen::SparseSolverBase<Method>::_solve_impl;
  template <class Source, class Target>
  void _solve_impl(const Eigen::MatrixBase<Source>& source, Eigen::MatrixBase<Target>& target) const {
    require_success();
    require_size("the right-hand side", source.rows(), rows_);
    const Eigen::MatrixX<Scalar> b = source;
    require_finite("the right-hand side", std::span(b.data(), b.size()));
    Eigen::MatrixX<Scalar> x(columns_, b.cols());
    this->derived().substitute(std::span(b.data(), b.size()), std::span(x.data(), x.size()),
                               static_cast<int>(b.cols()));
    target.derived() = x;
  }

 protected:
  explicit EigenSolver(Device& device) : device_(&device) {}  // NOLINT(bugprone-crtp-constructor-accessibility)

  void require_success() const {
    if (info_ != Eigen::Success) throw std::logic_error(error_);
  }

  static Factor to_eigen(const SparseMatrix<Scalar>& matrix) {
    const std::vector<StorageIndex> starts(matrix.starts.begin(), matrix.starts.end());
    const std::vector<StorageIndex> indices(matrix.indices.begin(), matrix.indices.end());
    return Eigen::Map<const Eigen::SparseMatrix<Scalar, Eigen::RowMajor, StorageIndex>>(
        matrix.rows, matrix.columns, std::ssize(indices), starts.data(), indices.data(), matrix.values.data());
  }

  static Permutation to_eigen(std::span<const int> order) {
    Permutation permutation(std::ssize(order));
    std::ranges::copy(order, permutation.indices().data());
    return permutation;
  }

 private:
  static SparseMatrix<Scalar> from_eigen(const Matrix& matrix, bool with_values) {
    if (!std::in_range<int>(std::max(matrix.rows(), matrix.cols()))) {
      throw std::invalid_argument("the matrix is too large for 32-bit indices");
    }
    std::vector<Entry<Scalar>> entries;
    for (Eigen::Index outer = 0; outer < matrix.outerSize(); ++outer) {
      for (typename Matrix::InnerIterator at(matrix, outer); at; ++at) {
        Method::add_entry(entries,
                          {static_cast<int>(at.row()), static_cast<int>(at.col()), with_values ? at.value() : 0});
      }
    }
    return matrix_from_entries<Scalar>(static_cast<int>(matrix.rows()), static_cast<int>(matrix.cols()), entries);
  }

  void attempt(const auto& step) {
    info_ = Eigen::NumericalIssue, error_ = "the device failed";
    try {
      step();
      info_ = Eigen::Success, error_ = "";
    } catch (const SolverError& error) {
      error_ = error.what();
    } catch (const std::invalid_argument& error) {
      info_ = Eigen::InvalidInput, error_ = error.what();
    }
  }

  Device* device_;
  Eigen::Index rows_ = 0, columns_ = 0;
  std::optional<SparseMatrix<Scalar>> analysed_;
  Eigen::ComputationInfo info_ = Eigen::InvalidInput;
  std::string error_ = "no matrix has been factored";
};

}  // namespace unclip::solver
