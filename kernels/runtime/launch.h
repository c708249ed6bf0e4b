// A kernel is launched as a struct with a field for each of its parameters. The build makes that struct from the
// kernel's signature (cmake/embed.cmake), and names it as the kernel in CamelCase:
//
//     KERNEL void add_index(Group group, int count, GLOBAL float* values) { ... }
//
//     launch(device, items(count), kernels::probe::AddIndex{.count = count, .values = buffer});
//
// The compiler checks the names and the types, and refuses a launch that leaves a field out.
#pragma once

#include <array>
#include <stdexcept>
#include <type_traits>

#include "kernels/runtime/buffer.h"

namespace unclip {

/// What the host passes for a kernel's parameter of this type: a value as it is, and a buffer for a pointer.
template <class Parameter>
class Argument {
 public:
  Argument(Parameter value) : value_(value) {}

  Parameter on_cpu() const { return value_; }
  KernelCall::Argument on_opencl(const Device&) const { return {&value_, sizeof value_}; }

 private:
  Parameter value_;
};

template <class T>
class Argument<T*> {
  using Passed =
      std::conditional_t<std::is_const_v<T>, const Buffer<std::remove_const_t<T>>, Buffer<std::remove_const_t<T>>>;

 public:
  Argument(Passed& buffer) : buffer_(buffer) {}

  T* on_cpu() const { return static_cast<T*>(buffer_.memory()); }
  KernelCall::Argument on_opencl(const Device& device) const {
    if (buffer_.size() && buffer_.device() != &device)
      throw std::invalid_argument("a buffer belongs to another device");
    return {&buffer_.memory(), sizeof(Backend::Memory)};
  }

 private:
  Passed& buffer_;
};

namespace detail {

template <auto Function, class Signature = decltype(Function)>
struct Launcher;

// `flatten` pulls the whole kernel into each loop, which compiles it once for each instruction set.
template <auto Function, class... Parameters>
struct Launcher<Function, void (*)(Group, Parameters...)> {
#ifndef UNCLIP_SANITIZED  // where it would take minutes to compile
  [[gnu::flatten]]
#endif
  static void
  run_baseline(int first, int last, Parameters... arguments) {
    for (int index = first; index < last; ++index) Function({index, InstructionSet::baseline}, arguments...);
  }

#if defined(__x86_64__) && !defined(UNCLIP_SANITIZED)
  [[gnu::flatten, gnu::target("avx2,fma,bmi2")]] static void run_avx2(int first, int last, Parameters... arguments) {
    for (int index = first; index < last; ++index) Function({index, InstructionSet::avx2}, arguments...);
  }

  [[gnu::flatten, gnu::target("avx512f,avx512dq,avx512bw,avx512vl,fma,bmi2")]] static void run_avx512(
      int first, int last, Parameters... arguments) {
    for (int index = first; index < last; ++index) Function({index, InstructionSet::avx512}, arguments...);
  }

  static constexpr std::array loops = {run_baseline, run_avx2, run_avx512};
#else
  static constexpr std::array loops = {run_baseline, run_baseline, run_baseline};
#endif
};

}  // namespace detail

/// What the struct of a kernel calls.
template <auto Function, class... Parameters>
void launch_function(Device& device, const Program& program, const char* name, Groups groups,
                     const Argument<Parameters>&... arguments) {
  const std::array erased = {arguments.on_opencl(device)...};
  const auto run = [&](InstructionSet instructions, int first, int last) {
    detail::Launcher<Function>::loops[static_cast<int>(instructions)](first, last, arguments.on_cpu()...);
  };
  device.run({&program, name, groups.count, erased, std::cref(run)});
}

/// Runs `groups` groups of a kernel, after all that was launched before.
void launch(Device& device, Groups groups, const auto& kernel) { kernel.run_on(device, groups); }

}  // namespace unclip
