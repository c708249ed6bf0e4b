#include "kernels/runtime/opencl/pinned.h"

#include <algorithm>
#include <cstring>

#include "kernels/runtime/cpu/parallel.h"

namespace unclip::runtime {
namespace {

constexpr std::size_t block_bytes = 16 << 20;
constexpr std::size_t least_bytes = 4 << 20;  // less does not repay waking the threads

// Calls `move(first, count)` for runs of rows that fit the block.
void for_each_band(Rows rows, auto move) {
  const std::size_t band = block_bytes / rows.bytes;
  for (std::size_t first = 0; first < rows.count; first += band) move(first, std::min(band, rows.count - first));
}

void for_each_row(int threads, std::size_t count, auto copy) {
  parallel_for(threads, static_cast<int>(count), 8, [&](int first, int last, int) {
    for (int row = first; row < last; ++row) copy(static_cast<std::size_t>(row));
  });
}

}  // namespace

PinnedBlock::~PinnedBlock() {
  if (!block_) return;
  cl_.clEnqueueUnmapMemObject(queue_, buffer_.get(), block_, 0, nullptr, nullptr);
  cl_.clFinish(queue_);
}

bool PinnedBlock::suits(Rows rows) {
  return rows.count > 1 && rows.bytes <= block_bytes && rows.bytes * rows.count >= least_bytes;
}

void PinnedBlock::write(cl_mem target, std::size_t offset, const void* source, Rows rows) {
  const std::scoped_lock lock(mutex_);
  pin();
  for_each_band(rows, [&](std::size_t first, std::size_t count) {
    const std::byte* band = static_cast<const std::byte*>(source) + first * rows.host_stride;
    for_each_row(threads_, count, [&](std::size_t row) {
      std::memcpy(block_ + row * rows.bytes, band + row * rows.host_stride, rows.bytes);
    });
    check(cl_.clEnqueueWriteBuffer(queue_, target, CL_TRUE, offset + first * rows.bytes, count * rows.bytes, block_, 0,
                                   nullptr, nullptr),
          "an upload");
  });
}

void PinnedBlock::read(cl_mem source, std::size_t offset, void* target, Rows rows) {
  const std::scoped_lock lock(mutex_);
  pin();
  for_each_band(rows, [&](std::size_t first, std::size_t count) {
    check(cl_.clEnqueueReadBuffer(queue_, source, CL_TRUE, offset + first * rows.bytes, count * rows.bytes, block_, 0,
                                  nullptr, nullptr),
          "a download");
    std::byte* band = static_cast<std::byte*>(target) + first * rows.host_stride;
    for_each_row(threads_, count, [&](std::size_t row) {
      std::memcpy(band + row * rows.host_stride, block_ + row * rows.bytes, rows.bytes);
    });
  });
}

void PinnedBlock::pin() {
  if (block_) return;
  cl_int status = CL_SUCCESS;
  buffer_ = Owned<cl_mem>(cl_.clCreateBuffer(context_, CL_MEM_ALLOC_HOST_PTR, block_bytes, nullptr, &status),
                          cl_.clReleaseMemObject);
  check(status, "clCreateBuffer");
  block_ = static_cast<std::byte*>(cl_.clEnqueueMapBuffer(queue_, buffer_.get(), CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, 0,
                                                          block_bytes, 0, nullptr, nullptr, &status));
  check(status, "clEnqueueMapBuffer");
}

}  // namespace unclip::runtime
