#include "files/raw/rehearsal.h"

#include <poll.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <system_error>

namespace unclip {
namespace {

enum class Ending { well, badly, not_yet };

[[noreturn]] void rehearse_and_tell(const std::function<void()>& work, int line) {
  constexpr rlimit no_core_file = {0, 0}, processor_seconds = {2, 2};  // a slow disk does not count
  setrlimit(RLIMIT_CORE, &no_core_file);
  setrlimit(RLIMIT_CPU, &processor_seconds);
  try {
    work();
  } catch (...) {  // the real run meets it again
  }
  _exit(write(line, "", 1) == 1 ? 0 : 1);
}

Ending try_in_copy(const std::function<void()>& work, int milliseconds) {
  std::array<int, 2> line = {-1, -1};
  const pid_t copy = pipe(line.data()) == 0 ? fork() : -1;
  if (copy == 0) rehearse_and_tell(work, line[1]);
  const int cause = errno;
  close(line[1]);
  pollfd news = {line[0], POLLIN, 0};
  char byte = 0;
  Ending ending = Ending::not_yet;
  if (copy > 0 && poll(&news, 1, milliseconds) > 0)
    ending = read(line[0], &byte, 1) == 1 ? Ending::well : Ending::badly;
  close(line[0]);
  if (copy < 0) throw std::system_error(cause, std::generic_category(), "cannot start a process");

  if (ending == Ending::not_yet) kill(copy, SIGKILL);
  while (waitpid(copy, nullptr, 0) < 0 && errno == EINTR) {
  }
  return ending;
}

}  // namespace

// A copy waits for ever on any lock that another thread held when it was made, so one that takes long is made again.
bool survives(const std::function<void()>& work) {
  for (int milliseconds = 250;; milliseconds = std::min(2 * milliseconds, 600'000)) {
    if (const Ending ending = try_in_copy(work, milliseconds); ending != Ending::not_yet) return ending == Ending::well;
  }
}

}  // namespace unclip
