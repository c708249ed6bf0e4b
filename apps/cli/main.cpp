#include <csignal>
#include <cstdio>

#include "apps/cli/commands.h"
#include "batch/jobs.h"

namespace {

enum ExitStatus { success = 0, failure = 1, wrong_usage = 2 };

bool run(const unclip::Options& options) {
  switch (options.command) {
    case unclip::Command::rebuild:
      return unclip::rebuild(options);
    case unclip::Command::compare:
      return unclip::compare(options);
    case unclip::Command::bench:
      return unclip::bench(options);
    case unclip::Command::selftest:
      return unclip::selftest();
    case unclip::Command::devices:
      return unclip::print_devices();
    case unclip::Command::none:
      break;
  }
  return true;
}

}  // namespace

int main(int argc, char** argv) {
  std::signal(SIGXFSZ, SIG_IGN);  // so that a limit on the size of files fails one output, as a full disk does
  try {
    return run(unclip::parse_options(argc, argv)) ? success : failure;
  } catch (const unclip::UsageError& error) {
    std::fprintf(stderr, "unclip: %s (see unclip --help)\n", error.what());
    return wrong_usage;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "unclip: %s\n", unclip::cause_of(error).c_str());
    return failure;
  }
}
