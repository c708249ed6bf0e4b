#include "kernels/runtime/memory_account.h"

#include <string>
#include <utility>

#include "kernels/runtime/error.h"

namespace unclip {
namespace {

thread_local std::shared_ptr<MemoryAccount> open_account;

}  // namespace

const std::shared_ptr<MemoryAccount>& MemoryAccount::current() { return open_account; }

void MemoryAccount::charge(std::size_t bytes) {
  std::size_t used = in_use_;
  while (bytes <= limit_ - used) {
    if (in_use_.compare_exchange_weak(used, used + bytes)) return;
  }
  last_refused_ = used + bytes;
  throw OutOfMemory("out of host memory: " + std::to_string(bytes) + " more bytes are needed, and the budget has " +
                    std::to_string(limit_ - used) + " left");
}

OpenAccount::OpenAccount(std::shared_ptr<MemoryAccount> account)
    : previous_(std::exchange(open_account, std::move(account))) {}

OpenAccount::~OpenAccount() { open_account = std::move(previous_); }

MemoryCharge::MemoryCharge(std::size_t bytes) : account_(open_account), bytes_(bytes) {
  if (account_) account_->charge(bytes_);
}

MemoryCharge::~MemoryCharge() {
  if (account_) account_->refund(bytes_);
}

}  // namespace unclip
