#pragma once

#include <cstddef>
#include <span>
#include <stdexcept>
#include <type_traits>
#include <utility>
#include <vector>

#include "kernels/runtime/device.h"

namespace unclip {

/// An array in a device's memory. Move-only.
template <class T>
class Buffer {
  static_assert(std::is_trivially_copyable_v<T>);

 public:
  Buffer() = default;

  /// Uninitialised. Throws OutOfMemory.
  Buffer(Device& device, std::size_t size)
      : device_(&device), size_(size), memory_(size ? device.memory().take(bytes()) : nullptr) {}

  Buffer(Device& device, std::span<const T> values) : Buffer(device, values.size()) { upload(values); }

  /// On the CPU the buffer is `values` itself, which must then outlive it. Elsewhere it is a copy.
  static Buffer borrow(Device& device, std::span<const T> values) {
    if (!device.backend_->shares_host_memory()) return Buffer(device, values);
    Buffer buffer;
    buffer.device_ = &device;
    buffer.size_ = values.size();
    buffer.memory_ = const_cast<T*>(values.data());
    buffer.borrowed_ = true;
    return buffer;
  }

  static Buffer zeros(Device& device, std::size_t size) {
    Buffer buffer(device, size);
    buffer.clear();
    return buffer;
  }

  Buffer(Buffer&& other) noexcept { swap(other); }
  Buffer& operator=(Buffer&& other) noexcept {
    Buffer(std::move(other)).swap(*this);
    return *this;
  }
  ~Buffer() {
    if (memory_ && !borrowed_) device_->memory().give_back(memory_, bytes());
  }

  std::size_t size() const { return size_; }
  std::size_t bytes() const { return size_ * sizeof(T); }
  const Device* device() const { return device_; }
  const Backend::Memory& memory() const { return memory_; }

  void upload(std::span<const T> values, std::size_t first = 0) { upload(values.data(), {values.size_bytes()}, first); }
  void upload(const T* values, Rows rows, std::size_t first = 0) {
    if (!fits(rows, first)) return;
    device_->uploaded_bytes_ += rows.bytes * rows.count;
    device_->backend_->write(memory_, first * sizeof(T), values, rows);
  }
  void upload(const Pieces& pieces) {
    if (!fits({pieces.bytes, pieces.count}, 0)) return;
    device_->uploaded_bytes_ += pieces.bytes * pieces.count;
    device_->backend_->write(memory_, pieces);
  }

  void download(std::span<T> values, std::size_t first = 0) const {
    download(values.data(), {values.size_bytes()}, first);
  }
  void download(T* values, Rows rows, std::size_t first = 0) const {
    if (!fits(rows, first)) return;
    device_->downloaded_bytes_ += rows.bytes * rows.count;
    device_->backend_->read(memory_, first * sizeof(T), values, rows);
  }
  void download(const Pieces& pieces) const {
    if (!fits({pieces.bytes, pieces.count}, 0)) return;
    device_->downloaded_bytes_ += pieces.bytes * pieces.count;
    device_->backend_->read(memory_, pieces);
  }
  std::vector<T> download() const {
    std::vector<T> values(size_);
    download(values);
    return values;
  }

  /// Both move as many values as the buffer holds.
  void import_pixels(const ForeignPixels& source) { device_->backend_->import_pixels(source, memory_); }
  void export_pixels(const ForeignPixels& target) const { device_->backend_->export_pixels(memory_, target); }

  /// Sets every byte to zero.
  void clear() {
    if (size_) device_->backend_->clear(memory_, bytes());
  }

  Buffer clone() const {
    if (!size_) return {};
    Buffer copy(*device_, size_);
    device_->backend_->copy(memory_, copy.memory_, bytes());
    return copy;
  }

 private:
  // False when there is nothing to transfer.
  bool fits(Rows rows, std::size_t first) const {
    if (first * sizeof(T) + rows.bytes * rows.count > bytes()) throw std::out_of_range("transfer past a buffer's end");
    return rows.bytes * rows.count > 0;
  }

  void swap(Buffer& other) noexcept {
    std::swap(device_, other.device_);
    std::swap(size_, other.size_);
    std::swap(memory_, other.memory_);
    std::swap(borrowed_, other.borrowed_);
  }

  Device* device_ = nullptr;
  std::size_t size_ = 0;
  Backend::Memory memory_ = nullptr;
  bool borrowed_ = false;
};

}  // namespace unclip
