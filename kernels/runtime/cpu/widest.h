#pragma once

#include "kernels/runtime/cpu/backend.h"
#include "kernels/runtime/launch.h"

namespace unclip {

namespace detail {
template <class Work>
void call(Group /*group*/, const Work* work) {
  (*work)();
}
}  // namespace detail

/// Calls `work` as it is compiled for the widest vectors that this processor has, as a kernel would be. That reaches
/// all that it calls within its own file.
template <class Work>
void with_widest_vectors(const Work& work) {
  static const auto instructions = static_cast<int>(runtime::best_instruction_set());
  detail::Launcher<&detail::call<Work>>::loops[instructions](0, 1, &work);
}

}  // namespace unclip
