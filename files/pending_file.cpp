#include "files/pending_file.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <cstring>
#include <fstream>
#include <random>
#include <stdexcept>

namespace unclip::files {

PendingFile::PendingFile(Destination destination) : destination_(std::move(destination)) {
  constexpr mode_t everyone = 0666;  // less the umask
  const std::filesystem::path folder = destination_.path.has_parent_path() ? destination_.path.parent_path() : ".";
  std::error_code error;
  std::filesystem::create_directories(folder, error);
  if (error) fail(error.message());
  std::random_device random;
  temporary_ = hidden_ = folder / fmt::format(".unclip-{:08x}{:08x}.part", random(), random());
#ifdef O_TMPFILE
  descriptor_ = open(folder.c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, everyone);
  if (descriptor_ >= 0) temporary_ = fmt::format("/proc/self/fd/{}", descriptor_);
#endif
  if (descriptor_ < 0) descriptor_ = open(hidden_.c_str(), O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, everyone);
  check(descriptor_ >= 0);
}

PendingFile::~PendingFile() {
  close(descriptor_);
  unlink(hidden_.c_str());
}

void PendingFile::commit() {
  if (destination_.before_commit) destination_.before_commit();
  check(fsync(descriptor_) == 0);
  if (temporary_ != hidden_)
    check(linkat(AT_FDCWD, temporary_.c_str(), AT_FDCWD, hidden_.c_str(), AT_SYMLINK_FOLLOW) == 0);
  std::error_code absent;
  if (!destination_.may_replace && file_size(destination_.path, absent) > 0 && !absent)
    fail("another file has taken that name meanwhile; run the command again");
  check(rename(hidden_.c_str(), destination_.path.c_str()) == 0);
}

void PendingFile::fail(const std::string& cause) const {
  throw std::runtime_error(fmt::format("cannot write {}: {}", destination_.path.string(), cause));
}

void PendingFile::check(bool succeeded) const {
  if (!succeeded) fail(std::strerror(errno));
}

void write_whole(const Destination& destination, const std::function<void(std::ostream&)>& write) {
  PendingFile file(destination);
  try {
    std::ofstream stream;
    stream.exceptions(std::ios::failbit | std::ios::badbit);
    stream.open(file.temporary(), std::ios::binary);
    write(stream);
    stream.close();
  } catch (const std::ios::failure&) {
    file.fail(std::strerror(errno));
  }
  file.commit();
}

}  // namespace unclip::files
