#include "batch/photograph/device_or_cpu.h"

#include <fmt/format.h>

#include "kernels/runtime/error.h"

namespace unclip::batch {

bool try_on_device(const Options& options, const Means& means, std::vector<std::string>& warnings,
                   const std::function<void(const library::Device&)>& work) {
  const DeviceLoan device = means.borrow_device();
  if (!device) return false;
  const auto note = [&](const std::exception& failure) {
    warnings.push_back(fmt::format("redone on the CPU, since {} failed: {}", device->name(), failure.what()));
  };
  try {
    work(*device);
    return true;
  } catch (const library::Failure& failure) {
    if (failure.status == UNCLIP_INVALID_ARGUMENT) throw;
    note(failure);
  } catch (const OutOfMemory& failure) {
    if (options.memory > 0 && !means.turn.is_alone) throw;
    note(failure);
  } catch (const DeviceError& failure) {
    note(failure);
  }
  return false;
}

}  // namespace unclip::batch
