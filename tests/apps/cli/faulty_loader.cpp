// Stands for libOpenCL.so.1, and passes each call on to the one at $LOADER, but for those that it makes fail and names
// on standard error. Calls that only let go of something always go through.
// - With $FAIL_AT, the call of that number fails.
// - With $FAIL_IN_TURN, the first call fails that follows the opening of the device, then the second after that
//   failure, and so on. As a failure ends its frame, a batch meets one at each call of a frame in turn.

#include <dlfcn.h>

#include <cstdio>
#include <cstdlib>
#include <string_view>
#include <tuple>

#pragma GCC visibility push(default)
#include "kernels/runtime/opencl/library.h"
#pragma GCC visibility pop

namespace {

bool fails_in_turn(std::string_view name) {
  static int since_failure = -1, turn = 1;
  if (since_failure < 0) {
    if (name == "clCreateCommandQueue") since_failure = 0;
    return false;
  }
  if (++since_failure < turn) return false;
  since_failure = 0;
  ++turn;
  return true;
}

bool fails(std::string_view name) {
  static int calls = 0;
  if (name.starts_with("clRelease")) return false;
  const char* at = std::getenv("FAIL_AT");
  return at != nullptr ? ++calls == std::stoi(at) : fails_in_turn(name);
}

template <class Result, class... Parameters>
Result pass_on(const char* name, Parameters... arguments) {
  static void* const loader = dlopen(std::getenv("LOADER"), RTLD_NOW | RTLD_LOCAL);
  if (!fails(name)) return reinterpret_cast<Result (*)(Parameters...)>(dlsym(loader, name))(arguments...);
  std::fprintf(stderr, "%s fails\n", name);
  if constexpr (std::is_pointer_v<Result>) {
    if (cl_int* status = std::get<sizeof...(Parameters) - 1>(std::tuple(arguments...))) *status = CL_OUT_OF_RESOURCES;
    return nullptr;
  } else {
    return CL_OUT_OF_RESOURCES;
  }
}

template <const char* Name, class Result, class... Parameters>
constexpr auto stand_in(Result (*)(Parameters...)) {
  return +[](Parameters... arguments) { return pass_on<Result>(Name, arguments...); };
}

}  // namespace

// Each function is resolved, when the loader is opened, to a stand-in of its own type.
// NOLINTBEGIN(bugprone-macro-parentheses)
#define UNCLIP_STAND_IN(name)                                                                        \
  static constexpr char name##_name[] = #name;                                                       \
  extern "C" decltype(&name) name##_resolver() { return stand_in<name##_name>(decltype (&name)()); } \
  extern "C" [[gnu::ifunc(#name "_resolver")]] decltype(name) name;
// NOLINTEND(bugprone-macro-parentheses)
UNCLIP_OPENCL_FUNCTIONS(UNCLIP_STAND_IN)
