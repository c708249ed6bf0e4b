// A host of the C interface, for tests. A call that fails throws its message.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "plugin/include/unclip.h"
#include "tests/support/scene.h"

namespace unclip::testing {

template <class Struct>
Struct blank() {
  Struct value = {};
  value.size = sizeof value;
  return value;
}

using DeviceHandle = std::unique_ptr<unclip_device, decltype(&unclip_device_close)>;

struct DeviceChoice {
  const char* name = "cpu";
  int threads = 0;
  bool hide_double = false;
  std::size_t memory_bytes = 0;
  void* queue = nullptr;
};

DeviceHandle open_device(const DeviceChoice& choice);

/// Shared by the tests, as are the kernels that they have compiled, and never closed.
unclip_device* cpu();
unclip_device* opencl();

class Analysed {
 public:
  /// `shot` must outlive the analysis.
  explicit Analysed(const Shot& shot, unclip_device* device = cpu(),
                    const unclip_analysis_options& options = blank<unclip_analysis_options>());

  /// From the bytes that `save` gave.
  Analysed(const Shot& shot, unclip_device* device, std::uint64_t key, const std::string& saved);

  std::string save(std::uint64_t key) const;
  std::vector<float> render(const unclip_render_options& options = blank<unclip_render_options>()) const;
  unclip_report report() const;
  unclip_analysis* handle() const { return handle_.get(); }

 private:
  const Shot& shot_;
  std::unique_ptr<unclip_analysis, decltype(&unclip_analysis_free)> handle_;
};

/// For tests of what follows an analysis, since making one under Oclgrind takes seconds.
inline Analysed analysed_on_cpu_for(unclip_device* device, const Shot& shot) {
  return {shot, device, 0, Analysed(shot).save(0)};
}

inline std::vector<float> rebuild(const Shot& shot, unclip_device* device = cpu()) {
  return Analysed(shot, device).render();
}

bool same_bits(const std::vector<float>& one, const std::vector<float>& other);

/// The largest difference, as a share of the tolerance between back ends: 0.1% plus one count of a 14-bit sensor.
double tolerances_apart(const std::vector<float>& one, const std::vector<float>& other);

}  // namespace unclip::testing
