#include <fmt/format.h>

#include "apps/cli/commands.h"
#include "batch/photograph/library.h"

namespace unclip::cli {

bool print_devices() {
  constexpr double gibibyte = 1 << 30;
  for (const unclip_device_info& info : batch::library::list_devices()) {
    fmt::print("{:9} {}", info.name, info.description);
    if (info.memory_bytes > 0) {
      fmt::print(" ({}, {:.1f} GiB, {} precision)", info.is_gpu != 0 ? "GPU" : "not a GPU",
                 static_cast<double>(info.memory_bytes) / gibibyte, info.has_double != 0 ? "double" : "single");
    }
    fmt::print("\n");
  }
  return true;
}

}  // namespace unclip::cli
