#include "kernels/runtime/opencl/pinned.h"

#include <algorithm>
#include <cstring>
#include <utility>

#include "kernels/runtime/cpu/parallel.h"

namespace unclip::runtime {
namespace {

constexpr std::size_t half_bytes = Pieces::most_bytes, block_bytes = 2 * half_bytes;
constexpr std::size_t least_bytes = 4 << 20;  // less does not repay waking the threads

}  // namespace

PinnedBlock::~PinnedBlock() {
  if (!block_) return;
  cl_.clEnqueueUnmapMemObject(queue_, buffer_.get(), block_, 0, nullptr, nullptr);
  cl_.clFinish(queue_);
}

bool PinnedBlock::suits(Rows rows) {
  return rows.count > 1 && rows.bytes <= Pieces::most_bytes && rows.bytes * rows.count >= least_bytes;
}

void PinnedBlock::write(cl_mem target, std::size_t offset, const void* source, Rows rows) {
  const auto pack_row = [&](std::size_t row, void* packed) {
    std::memcpy(packed, static_cast<const std::byte*>(source) + row * rows.host_stride, rows.bytes);
  };
  write(target, offset, {rows.bytes, rows.count, pack_row});
}

void PinnedBlock::read(cl_mem source, std::size_t offset, void* target, Rows rows) {
  const auto unpack_row = [&](std::size_t row, void* packed) {
    std::memcpy(static_cast<std::byte*>(target) + row * rows.host_stride, packed, rows.bytes);
  };
  read(source, offset, {rows.bytes, rows.count, unpack_row});
}

void PinnedBlock::write(cl_mem target, std::size_t offset, const Pieces& pieces) {
  const std::scoped_lock lock(mutex_);
  pin();
  for (const Band& band : bands_of(pieces)) {
    copy(pieces, band);
    check(cl_.clFinish(queue_), "an upload");  // which frees the other half
    check(cl_.clEnqueueWriteBuffer(queue_, target, CL_FALSE, offset + band.first * pieces.bytes,
                                   band.count * pieces.bytes, band.half, 0, nullptr, nullptr),
          "an upload");
    check(cl_.clFlush(queue_), "an upload");
  }
  check(cl_.clFinish(queue_), "an upload");
}

void PinnedBlock::read(cl_mem source, std::size_t offset, const Pieces& pieces) {
  const std::scoped_lock lock(mutex_);
  pin();
  Band arrived = {};
  for (const Band& band : bands_of(pieces)) {
    check(cl_.clEnqueueReadBuffer(queue_, source, CL_FALSE, offset + band.first * pieces.bytes,
                                  band.count * pieces.bytes, band.half, 0, nullptr, nullptr),
          "a download");
    check(cl_.clFlush(queue_), "a download");
    copy(pieces, std::exchange(arrived, band));
    check(cl_.clFinish(queue_), "a download");
  }
  copy(pieces, arrived);
}

std::vector<PinnedBlock::Band> PinnedBlock::bands_of(const Pieces& pieces) const {
  const std::size_t most = half_bytes / pieces.bytes;
  std::vector<Band> bands;
  for (std::size_t first = 0; first < pieces.count; first += most)
    bands.push_back({block_ + bands.size() % 2 * half_bytes, first, std::min(most, pieces.count - first)});
  return bands;
}

void PinnedBlock::copy(const Pieces& pieces, const Band& band) const {
  parallel_for(threads_, static_cast<int>(band.count), 8, [&](int first, int last, int) {
    for (int piece = first; piece < last; ++piece) pieces.copy(band.first + piece, band.half + piece * pieces.bytes);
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
