#pragma once

#include <memory>

#include "kernels/runtime/backend.h"

namespace unclip::runtime {

inline constexpr int most_threads = 1024;

InstructionSet best_instruction_set();
DeviceInfo describe_cpu(int threads, InstructionSet instructions);
std::unique_ptr<Backend> open_cpu(int threads, InstructionSet instructions);

}  // namespace unclip::runtime
