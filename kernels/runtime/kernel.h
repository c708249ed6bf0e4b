#pragma once

#include <cstddef>
#include <functional>
#include <span>
#include <string_view>

namespace unclip {

enum class InstructionSet { baseline, avx2, avx512 };

/// Every kernel's first parameter.
struct Group {
  int index;
  InstructionSet instructions;  ///< a constant in each compiled copy of the kernel
};

/// How many iterations of FOR_ITEMS one group takes.
inline constexpr int items_per_group = 256;

/// The size of a launch.
struct Groups {
  int count;
};

/// Enough groups for a FOR_ITEMS loop over `count` items.
constexpr Groups items(int count) { return {(count + items_per_group - 1) / items_per_group}; }

/// Kernels that OpenCL compiles together. Devices know a program by its address, so give it static storage.
struct Program {
  std::string_view (*source)();
  const char* definitions;  ///< for the compiler, such as "-DREAL=float"
  int lanes;                ///< work-items in each group: a power of two, at most 256. A device may take fewer.
  bool needs_double = false;
};

/// One launch, with its types erased.
struct KernelCall {
  struct Argument {
    const void* address;
    std::size_t size;
  };

  const Program* program;
  const char* name;
  int groups;
  std::span<const Argument> arguments;                           ///< for OpenCL: all that follow the group
  std::function<void(InstructionSet, int first, int last)> run;  ///< for the CPU: runs those groups
};

}  // namespace unclip
