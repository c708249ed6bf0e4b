#include "kernels/runtime/cpu/backend.h"

#include <array>
#include <cstring>
#include <stdexcept>

#include "kernels/runtime/cpu/parallel.h"
#include "kernels/runtime/host_memory.h"

namespace unclip::runtime {
namespace {

void copy_rows(const void* source, std::size_t source_stride, void* target, std::size_t target_stride, Rows rows) {
  for (std::size_t row = 0; row < rows.count; ++row) {
    std::memcpy(static_cast<std::byte*>(target) + row * target_stride,
                static_cast<const std::byte*>(source) + row * source_stride, rows.bytes);
  }
}

void copy_pieces(const Pieces& pieces, void* packed) {
  for (std::size_t piece = 0; piece < pieces.count; ++piece)
    pieces.copy(piece, static_cast<std::byte*>(packed) + piece * pieces.bytes);
}

[[noreturn]] void refuse_opencl_memory() {
  throw std::invalid_argument("the CPU cannot reach a cl_memory: open the device with a cl_queue");
}

class CpuBackend final : public Backend {
 public:
  CpuBackend(int threads, InstructionSet instructions) : threads_(threads), instructions_(instructions) {}

  bool shares_host_memory() const override { return true; }
  Memory allocate(std::size_t bytes) override { return allocate_host(bytes); }
  void release(Memory memory) noexcept override { release_host(memory); }

  void write(Memory target, std::size_t offset, const void* source, Rows rows) override {
    copy_rows(source, rows.host_stride, static_cast<std::byte*>(target) + offset, rows.bytes, rows);
  }
  void read(Memory source, std::size_t offset, void* target, Rows rows) override {
    copy_rows(static_cast<std::byte*>(source) + offset, rows.bytes, target, rows.host_stride, rows);
  }
  void write(Memory target, const Pieces& pieces) override { copy_pieces(pieces, target); }
  void read(Memory source, const Pieces& pieces) override { copy_pieces(pieces, source); }
  void import_pixels(const ForeignPixels&, Memory) override { refuse_opencl_memory(); }
  void export_pixels(Memory, const ForeignPixels&) override { refuse_opencl_memory(); }
  void copy(Memory source, Memory target, std::size_t bytes) override { std::memcpy(target, source, bytes); }
  void clear(Memory memory, std::size_t bytes) override { std::memset(memory, 0, bytes); }

  void run(const KernelCall& call) override {
    parallel_for(threads_, call.groups, 1, [&](int first, int last, int) { call.run(instructions_, first, last); });
  }
  void finish() override {}

 private:
  int threads_;
  InstructionSet instructions_;
};

}  // namespace

InstructionSet best_instruction_set() {
#ifdef __x86_64__
  if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("fma") || !__builtin_cpu_supports("bmi2")) {
    return InstructionSet::baseline;
  }
  const bool wide = __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512dq") &&
                    __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vl");
  return wide ? InstructionSet::avx512 : InstructionSet::avx2;
#else
  return InstructionSet::baseline;
#endif
}

DeviceInfo describe_cpu(int threads, InstructionSet instructions) {
  constexpr std::array names = {"baseline instructions", "AVX2", "AVX-512"};
  return {.name = "cpu",
          .description = std::to_string(threads) + (threads == 1 ? " thread, " : " threads, ") +
                         names[static_cast<int>(instructions)]};
}

std::unique_ptr<Backend> open_cpu(int threads, InstructionSet instructions) {
  return std::make_unique<CpuBackend>(threads, instructions);
}

}  // namespace unclip::runtime
