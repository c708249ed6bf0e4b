#pragma once

#include <stdexcept>

#include "plugin/include/unclip.h"

namespace unclip::plugin {

struct StaleAnalysis : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// The status of the exception that is being handled. Keeps its text for unclip_error_message.
unclip_status status_of_exception() noexcept;

/// Runs the body of a C function, so that no exception leaves it.
unclip_status guarded(auto body) noexcept {
  try {
    body();
    return UNCLIP_OK;
  } catch (...) {
    return status_of_exception();
  }
}

}  // namespace unclip::plugin
