#include "batch/outputs/memo.h"

#include <fmt/format.h>
#include <sys/stat.h>

#include <fstream>
#include <mutex>
#include <unordered_map>

#include "files/digest.h"
#include "files/raw/limits.h"
#include "kernels/runtime/cache_folder.h"

namespace unclip::batch {
namespace {

constexpr std::size_t answer_length = 32;
constexpr std::uintmax_t largest_memo = 8 << 20;  // bytes: 127,000 lines. A longer one is begun anew.
constexpr std::size_t glance_bytes = 4096;

/// Lines of a question's digest and its answer. They are appended whole, so that several programs can share the file.
class Memo {
 public:
  Memo() {
    std::error_code error;
    if (cache_folder().empty()) return;
    path_ = cache_folder() / "digests";
    if (file_size(path_, error) > largest_memo) remove(path_, error);
    std::ifstream file(path_);
    for (std::string line; std::getline(file, line);) {
      if (line.size() == 2 * answer_length + 1)
        answers_[line.substr(0, answer_length)] = line.substr(answer_length + 1);
    }
  }

  std::optional<std::string> find(const std::string& key) {
    const std::scoped_lock lock(mutex_);
    const auto found = answers_.find(key);
    return found == answers_.end() ? std::nullopt : std::optional(found->second);
  }

  void add(const std::string& key, const std::string& answer) {
    const std::scoped_lock lock(mutex_);
    answers_[key] = answer;
    std::error_code ignored;
    create_directories(path_.parent_path(), ignored);
    std::ofstream(path_, std::ios::app) << key + ' ' + answer + '\n';
  }

 private:
  std::filesystem::path path_;
  std::mutex mutex_;
  std::unordered_map<std::string, std::string> answers_;
};

Memo& memo() {
  static Memo instance;
  return instance;
}

/// The bytes tell two memory cards apart whose cameras have no clock. The time of the last change of status shows an
/// edit after which the other time was set back.
std::string fingerprint(const std::filesystem::path& path) {
  struct stat status {};
  stat(path.c_str(), &status);
  std::ifstream file(path, std::ios::binary);
  std::string glance(2 * glance_bytes, '\0');
  file.read(glance.data(), glance_bytes).seekg(status.st_size / 2).read(&glance[glance_bytes], glance_bytes);
  return fmt::format("{} {} {} {} {} {}", status.st_size, status.st_mtim.tv_sec, status.st_mtim.tv_nsec,
                     status.st_ctim.tv_sec, status.st_ctim.tv_nsec, glance);
}

}  // namespace

std::optional<std::string> recall(const std::string& question) { return memo().find(files::digest_of(question)); }
void remember(const std::string& question, const std::string& answer) {
  memo().add(files::digest_of(question), answer);
}

bool is_remembered(const std::string& fact) { return recall(fact).has_value(); }
void remember(const std::string& fact) { remember(fact, std::string(answer_length, '1')); }

std::string content_digest(const std::filesystem::path& path) {
  files::require_readable(path);
  const std::string question = fingerprint(path);
  if (const std::optional<std::string> known = recall(question)) return *known;
  std::string digest = files::digest_of_file(path);
  if (fingerprint(path) != question) throw std::runtime_error("it changed while it was read");
  remember(question, digest);
  return digest;
}

}  // namespace unclip::batch
