// What earlier runs have worked out about files, kept in the user's cache so that resuming a long batch need not read
// it all again. Nothing depends on it: what is not remembered is worked out anew. It is safe to use from any thread.
#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>

namespace unclip::batch {

/// An answer has 32 characters, as a digest has.
std::optional<std::string> recall(const std::string& question);
void remember(const std::string& question, const std::string& answer);

bool is_remembered(const std::string& fact);
void remember(const std::string& fact);

/// The digest of a file's content. It is remembered for as long as the file keeps its size, its times, and the bytes at
/// its start and in its middle. Throws std::runtime_error with the cause.
std::string content_digest(const std::filesystem::path& path);

}  // namespace unclip::batch
