#pragma once

#include <atomic>
#include <cstddef>
#include <memory>

namespace unclip {

/// The one account of a budget for the host's memory. Nothing is predicted: while a thread has an account open,
/// `allocate_host` charges each block to it, and throws OutOfMemory rather than pass the limit. `parallel_for` opens
/// the caller's account in its threads too. An account is thread-safe, and lives as long as any of its blocks.
///
///     const OpenAccount open(std::make_shared<MemoryAccount>(200 << 20));
///     HostArray<float> values(count);  // throws if that is too much
class MemoryAccount {
 public:
  explicit MemoryAccount(std::size_t limit) : limit_(limit) {}

  /// The account that this thread has open, or null.
  static const std::shared_ptr<MemoryAccount>& current();

  void charge(std::size_t bytes);
  void refund(std::size_t bytes) noexcept { in_use_ -= bytes; }

  std::size_t available() const { return limit_ - in_use_; }
  /// What would have been in use, had the latest charge that was refused gone through.
  std::size_t last_refused() const { return last_refused_; }

 private:
  const std::size_t limit_;
  std::atomic<std::size_t> in_use_ = 0, last_refused_ = 0;
};

/// Opens an account, or with null none, on this thread for as long as it lives.
class OpenAccount {
 public:
  explicit OpenAccount(std::shared_ptr<MemoryAccount> account);
  OpenAccount(const OpenAccount&) = delete;
  OpenAccount& operator=(const OpenAccount&) = delete;
  ~OpenAccount();

 private:
  std::shared_ptr<MemoryAccount> previous_;
};

/// Bytes on this thread's account, if it has one, for as long as this lives. It stands for a block of `allocate_host`,
/// or for memory that lies elsewhere, as in another process.
class MemoryCharge {
 public:
  explicit MemoryCharge(std::size_t bytes);
  MemoryCharge(MemoryCharge&&) = default;
  MemoryCharge& operator=(MemoryCharge&&) = delete;
  ~MemoryCharge();

 private:
  std::shared_ptr<MemoryAccount> account_;
  std::size_t bytes_;
};

}  // namespace unclip
