#include "kernels/runtime/opencl/pinned.h"

#include <algorithm>
#include <cstring>
#include <deque>

#include "kernels/runtime/cpu/parallel.h"

namespace unclip::runtime {
namespace {

constexpr std::size_t slots = 4, slot_bytes = Pieces::most_bytes, alignment = 256;
constexpr std::size_t bytes_per_run = 128 << 10;  // less does not repay a thread

/// Calls `transfer(offset, pieces)` until the rows are covered. Pieces call `copy(host_offset, packed, bytes)`.
void cut_into_pieces(Rows rows, const auto& copy, const auto& transfer) {
  const auto transfer_rows = [&](std::size_t offset, std::size_t host_offset, Rows part) {
    const auto copy_row = [&](std::size_t row, void* packed) {
      copy(host_offset + row * part.host_stride, packed, part.bytes);
    };
    if (part.bytes * part.count > 0) transfer(offset, Pieces{part.bytes, part.count, copy_row});
  };
  if (rows.bytes <= bytes_per_run) return transfer_rows(0, 0, rows);
  const std::size_t rest = rows.bytes % bytes_per_run, whole = rows.bytes - rest;
  for (std::size_t row = 0; row < rows.count; ++row) {
    transfer_rows(row * rows.bytes, row * rows.host_stride, {bytes_per_run, whole / bytes_per_run});
    transfer_rows(row * rows.bytes + whole, row * rows.host_stride + whole, {rest});
  }
}

}  // namespace

PinnedRing::~PinnedRing() {
  if (!ring_) return;
  cl_.clEnqueueUnmapMemObject(queue_, buffer_.get(), ring_, 0, nullptr, nullptr);
  cl_.clFinish(queue_);
}

void PinnedRing::write(cl_mem target, std::size_t offset, const void* source, Rows rows) {
  const auto pack = [&](std::size_t at, void* packed, std::size_t bytes) {
    std::memcpy(packed, static_cast<const std::byte*>(source) + at, bytes);
  };
  cut_into_pieces(rows, pack, [&](std::size_t at, const Pieces& pieces) { write(target, offset + at, pieces); });
}

void PinnedRing::read(cl_mem source, std::size_t offset, void* target, Rows rows) {
  const auto unpack = [&](std::size_t at, void* packed, std::size_t bytes) {
    std::memcpy(static_cast<std::byte*>(target) + at, packed, bytes);
  };
  cut_into_pieces(rows, unpack, [&](std::size_t at, const Pieces& pieces) { read(source, offset + at, pieces); });
}

void PinnedRing::write(cl_mem target, std::size_t offset, const Pieces& pieces) {
  const std::scoped_lock lock(mutex_);
  for (std::size_t first = 0; first < pieces.count;) {
    const Band band = take_band(pieces, first);
    copy(pieces, band);
    check(cl_.clEnqueueWriteBuffer(queue_, target, CL_FALSE, offset + first * pieces.bytes, band.count * pieces.bytes,
                                   band.packed, 0, nullptr, nullptr),
          "an upload");
    first += band.count;
  }
  check(cl_.clFlush(queue_), "an upload");
}

void PinnedRing::read(cl_mem source, std::size_t offset, const Pieces& pieces) {
  const std::scoped_lock lock(mutex_);
  std::deque<Band> on_their_way;
  for (std::size_t first = 0; first < pieces.count || !on_their_way.empty(); on_their_way.pop_front()) {
    for (; first < pieces.count && on_their_way.size() < slots - 1; first += on_their_way.back().count) {
      const Band& band = on_their_way.emplace_back(take_band(pieces, first));
      check(cl_.clEnqueueReadBuffer(queue_, source, CL_FALSE, offset + first * pieces.bytes, band.count * pieces.bytes,
                                    band.packed, 0, nullptr, nullptr),
            "a download");
      leave_slot();
    }
    await(on_their_way.front().slot);
    copy(pieces, on_their_way.front());
  }
}

PinnedRing::Band PinnedRing::take_band(const Pieces& pieces, std::size_t first) {
  pin();
  if (used_ + pieces.bytes > slot_bytes) leave_slot();
  await(slot_);
  const std::size_t count = std::min(pieces.count - first, (slot_bytes - used_) / pieces.bytes);
  const Band band = {slot_, ring_ + slot_ * slot_bytes + used_, first, count};
  used_ += (count * pieces.bytes + alignment - 1) / alignment * alignment;
  return band;
}

void PinnedRing::leave_slot() {
  cl_event marker = nullptr;
  check(cl_.clEnqueueMarkerWithWaitList(queue_, 0, nullptr, &marker), "a transfer");
  markers_[slot_].reset(marker);
  slot_ = (slot_ + 1) % slots;
  used_ = 0;
  check(cl_.clFlush(queue_), "a transfer");
}

void PinnedRing::await(std::size_t slot) {
  cl_event marker = markers_[slot].get();
  if (!marker) return;
  if (const cl_int status = cl_.clWaitForEvents(1, &marker); status != CL_SUCCESS) {
    cl_.clFinish(queue_);  // so that the slot is free for the next frame, which a failed marker must not fail too
    markers_[slot].reset();
    check(status, "a transfer");
  }
  markers_[slot].reset();
}

void PinnedRing::copy(const Pieces& pieces, const Band& band) const {
  const int grain = static_cast<int>((bytes_per_run + pieces.bytes - 1) / pieces.bytes);
  parallel_for(threads_, static_cast<int>(band.count), grain, [&](int first, int last, int) {
    for (int piece = first; piece < last; ++piece) pieces.copy(band.first + piece, band.packed + piece * pieces.bytes);
  });
}

void PinnedRing::pin() {
  if (ring_) return;
  while (markers_.size() < slots) markers_.emplace_back(nullptr, cl_.clReleaseEvent);
  cl_int status = CL_SUCCESS;
  buffer_ = Owned<cl_mem>(cl_.clCreateBuffer(context_, CL_MEM_ALLOC_HOST_PTR, slots * slot_bytes, nullptr, &status),
                          cl_.clReleaseMemObject);
  check(status, "clCreateBuffer");
  ring_ = static_cast<std::byte*>(cl_.clEnqueueMapBuffer(queue_, buffer_.get(), CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, 0,
                                                         slots * slot_bytes, 0, nullptr, nullptr, &status));
  check(status, "clEnqueueMapBuffer");
}

}  // namespace unclip::runtime
