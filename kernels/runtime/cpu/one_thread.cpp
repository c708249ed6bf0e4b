// parallel.h for a browser, which gives a page threads only if its server sends special headers.
#include <algorithm>
#include <cstdint>

#include "kernels/runtime/cpu/parallel.h"

namespace unclip {

int default_threads() { return 1; }

void dismiss_threads() {}

// A browser optimises a function once it has run for a while, but only for the calls that follow. So a single run would
// stay slow to its end.
void parallel_for(int /*threads*/, int count, int grain, const std::function<void(int, int, int)>& body) {
  constexpr int most_runs = 32;
  const int runs = std::clamp(count / grain, 1, most_runs);
  for (std::int64_t run = 0; run < runs; ++run)
    body(static_cast<int>(run * count / runs), static_cast<int>((run + 1) * count / runs), 0);
}

}  // namespace unclip
