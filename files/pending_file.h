#pragma once

#include <filesystem>
#include <functional>
#include <ostream>

namespace unclip::files {

/// Where a file is to go.
struct Destination {
  Destination(std::filesystem::path where, bool replaces = true) : path(std::move(where)), may_replace(replaces) {}

  std::filesystem::path path;
  bool may_replace;  ///< otherwise the writing fails if another program has put a file there meanwhile
  std::function<void()> before_commit{};  ///< called once the contents are whole, to write the files that go with it
};

/// A file that appears whole or not at all: write to `temporary()`, then `commit()`. Whatever was at the destination
/// stays until then, and a link there is replaced, never followed. Failures throw std::runtime_error.
class PendingFile {
 public:
  /// Makes the destination's folder when it is missing.
  explicit PendingFile(Destination destination);
  PendingFile(const PendingFile&) = delete;
  PendingFile& operator=(const PendingFile&) = delete;
  ~PendingFile();

  /// Leads to a file without a name, which not even a killed program leaves behind. On a file system that has no such
  /// files, it is a hidden one beside the destination.
  const std::filesystem::path& temporary() const { return temporary_; }

  /// Waits until the contents are on the disk, so that a power cut cannot leave the name without them.
  void commit();

  [[noreturn]] void fail(const std::string& cause) const;

 private:
  void check(bool succeeded) const;

  Destination destination_;
  std::filesystem::path hidden_, temporary_;
  int descriptor_ = -1;
};

/// Has `write` fill a PendingFile, and commits it.
void write_whole(const Destination& destination, const std::function<void(std::ostream&)>& write);

}  // namespace unclip::files
