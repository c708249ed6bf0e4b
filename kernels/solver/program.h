#pragma once

#include <complex>
#include <string_view>
#include <type_traits>

#include "kernels/solver/blocks_cpu.h"

namespace unclip::solver::kernels {

template <class Scalar>
constexpr const char* scalar_definitions() {
  if (std::is_same_v<Scalar, float>) return "-DREAL=float";
  if (std::is_same_v<Scalar, double>) return "-DREAL=double";
  if (std::is_same_v<Scalar, std::complex<float>>) return "-DREAL=float -DCOMPLEX=float2";
  return "-DREAL=double -DCOMPLEX=double2";
}

template <class Scalar>
using RealOf = decltype(std::real(Scalar()));

// NOLINTBEGIN(bugprone-macro-parentheses)
/// Opens a `template <class Scalar> struct` that includes kernel files, with what blocks_opencl.cl gives them there.
#define SOLVER_PROGRAM(source, lanes)                                                                             \
  using Real = RealOf<Scalar>;                                                                                    \
  static constexpr Program program = {source, scalar_definitions<Scalar>(), lanes, std::is_same_v<Real, double>}; \
  static Scalar from_real(Real a) { return a; }
// NOLINTEND(bugprone-macro-parentheses)

}  // namespace unclip::solver::kernels
