// Scripts with which shells complete the command line. They are made from the parser's own description of it.
#pragma once

#include <string>
#include <vector>

namespace unclip::cli {

struct FlagSyntax {
  std::string letter, name;  ///< without dashes; the letter may be empty
  std::string value;         ///< what it takes, as the help shows it; empty for a switch
  std::string help;
};

struct CommandSyntax {
  std::string name;  ///< empty for the main command
  std::string help;
  std::string operands;  ///< as the help shows them; empty when there are none
  std::vector<FlagSyntax> flags;
};

inline constexpr const char* shell_names = "bash|zsh|fish";

/// The main command comes last in `commands`. Throws UsageError for a shell that is none of `shell_names`.
std::string completion_script(const std::string& shell, const std::vector<CommandSyntax>& commands);

}  // namespace unclip::cli
