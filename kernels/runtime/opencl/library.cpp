#include "kernels/runtime/opencl/library.h"

#ifdef _WIN32
#include <windows.h>
#else
#include <dlfcn.h>
#endif

#include <optional>
#include <string>

#include "kernels/runtime/error.h"

namespace unclip::runtime {
namespace {

#if defined(_WIN32)
HMODULE open_loader() { return LoadLibraryA("OpenCL.dll"); }
void* dlsym(HMODULE module, const char* name) { return reinterpret_cast<void*>(GetProcAddress(module, name)); }
#elif defined(__APPLE__)
void* open_loader() { return dlopen("/System/Library/Frameworks/OpenCL.framework/OpenCL", RTLD_NOW | RTLD_LOCAL); }
#else
void* open_loader() { return dlopen("libOpenCL.so.1", RTLD_NOW | RTLD_LOCAL); }
#endif

std::optional<OpenClLibrary> load() {
  auto* const loader = open_loader();  // never closed: drivers leave threads behind
  if (!loader) return std::nullopt;
  OpenClLibrary library;
  bool complete = true;
#define UNCLIP_LOAD(name) complete &= !!(library.name = reinterpret_cast<decltype(library.name)>(dlsym(loader, #name)));
  UNCLIP_OPENCL_FUNCTIONS(UNCLIP_LOAD)
#undef UNCLIP_LOAD
  return complete ? std::optional(library) : std::nullopt;
}

}  // namespace

const OpenClLibrary* opencl_library() {
  static const std::optional<OpenClLibrary> library = load();
  return library ? &*library : nullptr;
}

void check(cl_int status, const char* action) {
  if (status == CL_SUCCESS) return;
  const std::string cause = "OpenCL error " + std::to_string(status) + " in " + action;
  if (status == CL_MEM_OBJECT_ALLOCATION_FAILURE || status == CL_OUT_OF_HOST_MEMORY ||
      status == CL_INVALID_BUFFER_SIZE) {
    throw OutOfMemory("out of device memory: " + cause);
  }
  throw DeviceError(cause);
}

}  // namespace unclip::runtime
