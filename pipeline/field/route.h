#pragma once

#include "kernels/runtime/device.h"

namespace unclip::pipeline {

enum class Method { automatic, cholesky, qr, pcg };

/// How the two systems are to be solved.
struct Route {
  Method method;  ///< never `automatic`
  bool forced;    ///< when memory is short, fail rather than turn to conjugate gradients
};

/// Cholesky needs double precision to be right on a deep dome. A device without it takes QR.
inline Route choose_route(const DeviceInfo& device, Method wanted) {
  if (wanted != Method::automatic) return {wanted, true};
  return {device.has_double ? Method::cholesky : Method::qr, false};
}

}  // namespace unclip::pipeline
