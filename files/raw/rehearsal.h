#pragma once

#include <functional>

namespace unclip {

/// Runs `work` in a copy of this process, and tells whether it ended within a few seconds and without a crash. What it
/// throws or changes is lost. Throws std::system_error when no copy can be made.
bool survives(const std::function<void()>& work);

}  // namespace unclip
