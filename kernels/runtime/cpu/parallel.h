#pragma once

#include <functional>

namespace unclip {

/// One for each core that this process may use.
int default_threads();

/// A team's threads wait for one another, so a team that shares its cores with other work is slower than a smaller one.
inline int team_beside_others(int cores) { return cores >= 8 ? cores - 2 : cores; }

/// Ends the threads that wait for the calling one's next loop. A forked process would wait for them for ever.
void dismiss_threads();

/// Calls `body(first, last, thread)` on runs that together cover [0, count), from up to `threads` threads. A run holds
/// at least `grain` items where there are so many. An exception from `body` is rethrown once all runs have ended.
void parallel_for(int threads, int count, int grain, const std::function<void(int first, int last, int thread)>& body);

}  // namespace unclip
