#pragma once

#include <map>
#include <string_view>
#include <utility>

#include "kernels/runtime/opencl/backend.h"

namespace unclip::runtime {

/// One context's compiled programs. Each is built, or taken from the cache on disk, when one of its kernels is first
/// asked for. Not thread-safe.
class OpenClPrograms {
 public:
  OpenClPrograms(cl_context context, OpenClDevice device) : context_(context), device_(std::move(device)) {}

  struct Kernel {
    Owned<cl_kernel> handle;
    std::size_t lanes;  ///< the program's, or as many as the device allows this kernel
  };

  const Kernel& kernel(const Program& program, const char* name);

 private:
  Owned<cl_program> build(const Program& program, std::size_t lanes) const;
  Owned<cl_program> compile(std::string_view source, const std::string& options) const;
  /// Null when the driver refuses it.
  Owned<cl_program> load(const std::string& binary, const std::string& options) const;

  cl_context context_;
  OpenClDevice device_;
  std::map<std::pair<const Program*, std::size_t>, Owned<cl_program>> programs_;
  std::map<std::pair<const Program*, std::string_view>, Kernel> kernels_;
};

}  // namespace unclip::runtime
