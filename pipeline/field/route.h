#pragma once

#include "pipeline/host_budget.h"

namespace unclip {

enum class Method { automatic, cholesky, qr, pcg };

/// How the two systems are to be solved.
struct Route {
  Method method;  ///< never `automatic`
  bool forced;    ///< when memory is short, fail rather than turn to conjugate gradients
  HostBudget* budget = nullptr;

  void charge(std::size_t host_bytes) const {
    if (budget) budget->charge(host_bytes);
  }
};

/// Cholesky needs double precision to be right on a deep dome. A device without it takes QR.
inline Route choose_route(const DeviceInfo& device, Method wanted, HostBudget* budget) {
  if (wanted != Method::automatic) return {wanted, true, budget};
  return {device.has_double ? Method::cholesky : Method::qr, false, budget};
}

}  // namespace unclip
