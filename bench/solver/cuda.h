// What the CUDA peers share.
#pragma once

#include <cuda_runtime.h>

#include <memory>
#include <stdexcept>

#include "bench/solver/contender.h"

namespace unclip::bench {

/// Every CUDA library gives 0 for success.
inline void check(int status, const char* file = __builtin_FILE(), int line = __builtin_LINE()) {
  if (status == 0) return;
  throw std::runtime_error("CUDA status " + std::to_string(status) + " at " + file + ":" + std::to_string(line));
}

inline bool has_cuda_device() {
  int count = 0;
  return cudaGetDeviceCount(&count) == cudaSuccess && count > 0;
}

inline void wait_for_cuda() { check(cudaDeviceSynchronize()); }

/// Owns what `create(&handle, arguments...)` makes, and passes for it.
template <class Pointer>
class Handle {
 public:
  Handle(auto create, auto destroy, auto... arguments) {
    Pointer made = nullptr;
    check(create(&made, arguments...));
    owner_ = {made, destroy};
  }

  operator Pointer() const { return owner_.get(); }

 private:
  std::shared_ptr<std::remove_pointer_t<Pointer>> owner_;
};

template <class T>
class CudaArray {
 public:
  explicit CudaArray(std::size_t size)
      : size_(size), memory_([&](void** place) { return cudaMalloc(place, size * sizeof(T)); }, cudaFree) {}
  explicit CudaArray(const std::vector<T>& values) : CudaArray(values.size()) {
    check(cudaMemcpy(data(), values.data(), size_ * sizeof(T), cudaMemcpyHostToDevice));
  }

  T* data() const {
    void* const start = memory_;
    return static_cast<T*>(start);
  }

  std::vector<T> download() const {
    std::vector<T> values(size_);
    check(cudaMemcpy(values.data(), data(), size_ * sizeof(T), cudaMemcpyDeviceToHost));
    return values;
  }

 private:
  std::size_t size_;
  Handle<void*> memory_;
};

struct CudaMatrix {
  explicit CudaMatrix(const SparseMatrix<double>& matrix)
      : size(matrix.rows),
        entries(static_cast<int>(matrix.values.size())),
        starts(matrix.starts),
        indices(matrix.indices),
        values(matrix.values) {}

  int size, entries;
  CudaArray<int> starts, indices;
  CudaArray<double> values;
};

}  // namespace unclip::bench
