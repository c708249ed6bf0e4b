#pragma once

#include <climits>

#include "kernels/runtime/device.h"

namespace unclip::pipeline {

enum class Method { automatic, cholesky, qr, pcg };

/// How the two systems are to be solved.
struct Route {
  Method method;                  ///< never `automatic`
  bool forced;                    ///< fail rather than turn to another method when memory or precision is short
  int bundle_unknowns = INT_MAX;  ///< up to which regions are solved together: see bundles.h
};

inline Route choose_route(const Device& device, Method wanted) {
  constexpr int unknowns_per_thread = 1 << 13;  // their factor takes about 4 MB
  return {wanted == Method::automatic ? Method::cholesky : wanted, wanted != Method::automatic,
          device.shares_host_memory() ? unknowns_per_thread * device.threads() : INT_MAX};
}

}  // namespace unclip::pipeline
