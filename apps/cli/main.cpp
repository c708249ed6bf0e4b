#include <csignal>
#include <cstdio>

#include "apps/cli/commands.h"
#include "apps/cli/console.h"

namespace {

enum ExitStatus { success = 0, failure = 1, wrong_usage = 2 };

bool run(const unclip::cli::CommandLine& line) {
  switch (line.command) {
    case unclip::cli::Command::rebuild:
      return unclip::cli::rebuild(line);
    case unclip::cli::Command::compare:
      return unclip::cli::compare(line.options);
    case unclip::cli::Command::evaluate:
      return unclip::cli::evaluate(line);
    case unclip::cli::Command::bench:
      return unclip::cli::bench(line);
    case unclip::cli::Command::selftest:
      return unclip::cli::selftest();
    case unclip::cli::Command::devices:
      return unclip::cli::print_devices();
    case unclip::cli::Command::none:
      break;
  }
  return true;
}

}  // namespace

int main(int argc, char** argv) {
  std::signal(SIGXFSZ, SIG_IGN);  // so that a limit on the size of files fails one output, as a full disk does
  try {
    const bool succeeded = run(unclip::cli::parse_command_line(argc, argv));
    unclip::cli::require_printed();
    return succeeded ? success : failure;
  } catch (const unclip::batch::UsageError& error) {
    std::fprintf(stderr, "unclip: %s (see unclip --help)\n", error.what());
    return wrong_usage;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "unclip: %s\n", unclip::batch::cause_of(error).c_str());
    return failure;
  }
}
