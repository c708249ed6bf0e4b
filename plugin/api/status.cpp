#include "plugin/api/status.h"

#include <array>
#include <cstdio>
#include <new>

#include "kernels/runtime/error.h"
#include "plugin/api/monitor.h"
#include "solver/error.h"

namespace unclip::plugin {
namespace {

thread_local std::array<char, 4096> message;  // fixed, as it must also hold the news that memory has run out

unclip_status fail(unclip_status status, const char* cause) {
  std::snprintf(message.data(), message.size(), "%s", cause);
  return status;
}

}  // namespace

unclip_status status_of_exception() noexcept {
  try {
    throw;
  } catch (const std::invalid_argument& error) {
    return fail(UNCLIP_INVALID_ARGUMENT, error.what());
  } catch (const Cancelled& error) {
    return fail(UNCLIP_CANCELLED, error.what());
  } catch (const StaleAnalysis& error) {
    return fail(UNCLIP_STALE, error.what());
  } catch (const NoDevice& error) {
    return fail(UNCLIP_NO_DEVICE, error.what());
  } catch (const OutOfMemory& error) {
    return fail(UNCLIP_OUT_OF_MEMORY, error.what());
  } catch (const std::bad_alloc&) {
    return fail(UNCLIP_OUT_OF_MEMORY, "out of memory");
  } catch (const SolverError& error) {
    return fail(UNCLIP_SOLVER_ERROR, error.what());
  } catch (const std::exception& error) {
    return fail(UNCLIP_DEVICE_ERROR, error.what());
  }
}

}  // namespace unclip::plugin

const char* unclip_error_message(void) { return unclip::plugin::message.data(); }

const char* unclip_version(void) { return UNCLIP_VERSION; }
