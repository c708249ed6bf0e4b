#pragma once

#include <map>
#include <string_view>
#include <utility>

#include "kernels/runtime/opencl/backend.h"

namespace unclip {

/// One context's compiled programs. Each is built, or taken from the cache on disk, when one of its kernels is first
/// asked for. Not thread-safe.
class OpenClPrograms {
 public:
  OpenClPrograms(cl_context context, OpenClDevice device) : context_(context), device_(std::move(device)) {}

  cl_kernel kernel(const Program& program, const char* name);

 private:
  Owned<cl_program> build(const Program& program) const;
  Owned<cl_program> compile(std::string_view source, const std::string& options) const;
  /// Null when the driver refuses it.
  Owned<cl_program> load(const std::string& binary, const std::string& options) const;

  cl_context context_;
  OpenClDevice device_;
  std::map<const Program*, Owned<cl_program>> programs_;
  std::map<std::pair<const Program*, std::string_view>, Owned<cl_kernel>> kernels_;
};

}  // namespace unclip
