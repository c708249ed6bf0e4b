#include "kernels/runtime/cpu/parallel.h"

#include <omp.h>

#include <algorithm>
#include <cstdint>
#include <exception>

#include "kernels/runtime/memory_account.h"

#ifdef __SANITIZE_THREAD__
#include <sanitizer/tsan_interface.h>
#else
#define __tsan_release(gate) static_cast<void>(gate)
#define __tsan_acquire(gate) static_cast<void>(gate)
#endif

namespace unclip {

int default_threads() { return omp_get_max_threads(); }

void dismiss_threads() { omp_pause_resource_all(omp_pause_soft); }

// ThreadSanitizer cannot see into GCC's OpenMP, so it is told of the two places where the threads meet.
[[gnu::no_sanitize_thread]] void parallel_for(int threads, int count, int grain,
                                              const std::function<void(int, int, int)>& body) {
  constexpr int runs_per_thread = 32;  // enough to even out unequal items
  const int runs = threads == 1 ? 1 : std::min(count / grain, threads * runs_per_thread);
  if (runs <= 1) return body(0, count, 0);

  // NOLINTNEXTLINE(performance-unnecessary-copy-initialization): this thread's own changes while the others read it
  const std::shared_ptr<MemoryAccount> account = MemoryAccount::current();
  std::exception_ptr failure;
  __tsan_release(&count);
#pragma omp parallel for schedule(dynamic) num_threads(threads)
  for (std::int64_t run = 0; run < runs; ++run) {
    __tsan_acquire(&count);
    try {
      const OpenAccount open(account);
      body(static_cast<int>(run * count / runs), static_cast<int>((run + 1) * count / runs), omp_get_thread_num());
    } catch (...) {
#pragma omp critical
      failure = std::current_exception();
    }
    __tsan_release(&failure);
  }
  __tsan_acquire(&failure);
  if (failure) std::rethrow_exception(failure);
}

}  // namespace unclip
