#pragma once

#include <climits>

#include "kernels/runtime/device.h"

namespace unclip::pipeline {

enum class Method { automatic, cholesky, qr, pcg };

/// How the two systems are to be solved.
struct Route {
  Method method;                  ///< never `automatic`
  bool forced;                    ///< when memory is short, fail rather than turn to conjugate gradients
  int bundle_unknowns = INT_MAX;  ///< up to which regions are solved together: see bundles.h
};

/// Cholesky needs double precision to be right on a deep dome. A device without it takes QR.
inline Route choose_route(const Device& device, Method wanted) {
  constexpr int unknowns_per_thread = 1 << 13;  // their factor takes about 4 MB
  const Method fitting = device.info().has_double ? Method::cholesky : Method::qr;
  return {wanted == Method::automatic ? fitting : wanted, wanted != Method::automatic,
          device.shares_host_memory() ? unknowns_per_thread * device.threads() : INT_MAX};
}

}  // namespace unclip::pipeline
