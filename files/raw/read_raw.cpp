#include "files/raw/read_raw.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstring>
#include <optional>
#include <system_error>

#include "files/decoder/channel.h"
#include "files/dng/interpret.h"
#include "files/home.h"
#include "kernels/runtime/memory_account.h"

extern char** environ;  // NOLINT(readability-redundant-declaration): only some systems' headers declare it

namespace unclip::files {
namespace {

// The decoder limits its own use of the processor. These catch one that is stuck without using any.
constexpr int silent_seconds = 30;
constexpr std::uintmax_t slowest_bytes_per_second = 500'000;

constexpr std::size_t idle_decoder_bytes = 6 << 20;  // its libraries and tables

/// The running decoder of one file. It does not outlive this object.
class DecoderProcess {
 public:
  DecoderProcess(const std::filesystem::path& path, int threads) {
    std::array<int, 2> ends{};
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) fail_to_start(errno);
    channel_.emplace(ends[0]);
    const Channel theirs(ends[1]);
    const timeval patience = {static_cast<time_t>(silent_seconds + file_size(path) / slowest_bytes_per_second), 0};
    setsockopt(ends[0], SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience);

    std::string file = path, thread_count = fmt::format("OMP_NUM_THREADS={}", threads);
    const std::array arguments = {program_.data(), file.data(), static_cast<char*>(nullptr)};
    std::vector environment = {thread_count.data()};
    for (char** setting = environ; *setting != nullptr; ++setting) environment.push_back(*setting);
    environment.push_back(nullptr);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, theirs.socket(), STDIN_FILENO);
    for (const int stream : {STDOUT_FILENO, STDERR_FILENO})
      posix_spawn_file_actions_addopen(&actions, stream, "/dev/null", O_WRONLY, 0);
    const int error = posix_spawn(&id_, program_.c_str(), &actions, nullptr, arguments.data(), environment.data());
    posix_spawn_file_actions_destroy(&actions);
    if (error != 0) fail_to_start(error);
  }
  DecoderProcess(const DecoderProcess&) = delete;
  DecoderProcess& operator=(const DecoderProcess&) = delete;
  ~DecoderProcess() { end(); }

  const Channel& channel() const { return *channel_; }

  /// Why the channel closed early.
  std::string explain(const ChannelClosed& closing) {
    constexpr int libraries_missing = 127;
    const int status = end();
    if (closing.timed_out || (WIFSIGNALED(status) && WTERMSIG(status) == SIGXCPU))
      return "the decoder hung on it, so the file is probably damaged";
    if (WIFEXITED(status) && WEXITSTATUS(status) == libraries_missing) return "cannot start " + program_;
    return "the decoder crashed on it, so the file is probably damaged";
  }

 private:
  [[noreturn]] void fail_to_start(int error) const {
    throw std::system_error(error, std::generic_category(), "cannot start " + program_);
  }

  int end() {
    int status = 0;
    if (id_ > 0) kill(id_, SIGKILL);
    while (id_ > 0 && waitpid(id_, &status, 0) < 0 && errno == EINTR) {
    }
    id_ = 0;
    return status;
  }

  std::string program_ = std::filesystem::path(unclip_home()) / UNCLIP_DECODER;
  std::optional<Channel> channel_;
  pid_t id_ = 0;
};

template <class Value>
Plane<Value> receive_values(const Channel& channel, const Size& size) {
  auto values =
      Plane<Value>::uninitialised(static_cast<int>(size.width * size.channels), static_cast<int>(size.height));
  channel.receive_bytes(std::as_writable_bytes(values.values()));
  return values;
}

std::vector<float> receive_preview_tones(const Channel& channel) try {
  const auto [envelope, body] = channel.receive();
  std::vector<float> tones(envelope.message == Message::preview ? body.size() / sizeof(float) : 0);
  std::copy_n(body.data(), tones.size() * sizeof(float), reinterpret_cast<char*>(tones.data()));
  return tones;
} catch (const ChannelClosed&) {
  return {};
}

/// The values and the warnings, and in `metadata` all the tags as they came.
Raw receive_frame(const Channel& channel, const Admission& admit, std::size_t file_bytes) {
  Raw raw;
  Size size;
  std::optional<MemoryCharge> decoders_copy;
  const std::map<Message, Tags*> directories = {{Message::main_tag, &raw.metadata.main},
                                                {Message::raw_tag, &raw.metadata.raw},
                                                {Message::exif_tag, &raw.metadata.exif},
                                                {Message::gps_tag, &raw.metadata.gps}};
  for (auto [envelope, body] = channel.receive(); envelope.message != Message::values;
       std::tie(envelope, body) = channel.receive()) {
    if (envelope.message == Message::failure) throw std::runtime_error(body);
    if (envelope.message == Message::size) {
      std::memcpy(&size, body.data(), std::min(sizeof size, body.size()));
      if (admit) admit(size);
      decoders_copy.emplace(idle_decoder_bytes + file_bytes +
                            size.pixels() * (size.channels == 1 ? 1 : 4) *
                                (size.has_floats ? sizeof(float) : sizeof(std::uint16_t)));
      channel.send({Message::go_on});
    } else if (envelope.message == Message::warning) {
      raw.warnings.push_back(body);
    } else {
      (*directories.at(envelope.message))[envelope.tag_number] = {static_cast<Tag::Type>(envelope.tag_type), body};
    }
  }
  raw.channels = size.channels;
  if (size.has_floats) raw.exact = receive_values<float>(channel, size);
  if (!size.has_floats) raw.counts = receive_values<std::uint16_t>(channel, size);
  raw.preview_tones = receive_preview_tones(channel);
  return raw;
}

Raw decode(const std::filesystem::path& path, const Admission& admit, int threads) {
  DecoderProcess decoder(path, threads);
  try {
    return receive_frame(decoder.channel(), admit, file_size(path));
  } catch (const ChannelClosed& closing) {
    throw std::runtime_error(decoder.explain(closing));
  }
}

}  // namespace

Raw read_raw(const std::filesystem::path& path, const Admission& admit, int threads) {
  require_readable(path);
  Raw raw = decode(path, admit, threads);
  interpret_tags(raw);
  return raw;
}

}  // namespace unclip::files
