#include "apps/cli/completion.h"

#include <fmt/format.h>

#include <algorithm>
#include <span>

#include "batch/options/options.h"

namespace unclip::cli {
namespace {

using Commands = std::span<const CommandSyntax>;

Commands subcommands_of(Commands commands) { return commands.first(commands.size() - 1); }

bool is_path(const std::string& value) {
  return value == "INPUT" || value == "OUT" || value == "FOLDER" || value.starts_with("FILE");
}

/// "auto cpu opencl" for "auto|cpu|opencl[:N]", and nothing for a placeholder such as "SIZE" or "0..4".
std::string choices_in(std::string value) {
  value = value.substr(0, value.find('['));
  if (value.find_first_of("|abcdefghijklmnopqrstuvwxyz") == std::string::npos || is_path(value)) return "";
  std::ranges::replace(value, '|', ' ');
  return value;
}

/// With a backslash before each of the `special` letters.
std::string backslashed(std::string_view text, std::string_view special) {
  std::string result;
  for (const char letter : text) {
    if (special.find(letter) != std::string_view::npos) result += '\\';
    result += letter;
  }
  return result;
}

std::vector<std::string> spellings_of(const FlagSyntax& flag) {
  if (flag.letter.empty()) return {"--" + flag.name};
  return {"-" + flag.letter, "--" + flag.name};
}

constexpr const char* bash_frame = R"(_unclip() {{
  local word=$2 before=$3 command='' flags offer
  ((COMP_CWORD == 1)) || command=${{COMP_WORDS[1]}}
  [[ $before != = ]] || before=${{COMP_WORDS[COMP_CWORD - 2]}}
  case $command in
{cases}  esac
  [[ $word != -* ]] || offer=$flags
  if [[ $offer != /paths ]]; then
    compopt +o default
    COMPREPLY=($(compgen -W "$offer" -- "$word"))
  elif ((COMP_CWORD == 1)) && COMPREPLY=($(compgen -W '{subcommands}' -- "$word")); then
    compopt -o filenames
    local path
    while IFS= read -r path; do COMPREPLY+=("$path"); done < <(compgen -f -- "$word")
  fi
}}
complete -o default -F _unclip unclip
)";

std::string bash_script(Commands commands) {
  const auto offer = [](const std::string& value) { return is_path(value) ? "/paths" : choices_in(value); };
  std::string cases, subcommands;
  for (const CommandSyntax& command : commands) {
    std::string flags, values;
    for (const FlagSyntax& flag : command.flags) {
      for (const std::string& spelling : spellings_of(flag)) {
        flags += " " + spelling;
        if (!flag.value.empty()) values += fmt::format("        {}) offer='{}' ;;\n", spelling, offer(flag.value));
      }
    }
    cases +=
        fmt::format("    {})\n      flags='{}'\n      case $before in\n{}        *) offer='{}' ;;\n      esac ;;\n",
                    command.name.empty() ? "*" : command.name, flags, values, offer(command.operands));
    subcommands += " " + command.name;
  }
  return fmt::format(bash_frame, fmt::arg("cases", cases), fmt::arg("subcommands", subcommands));
}

constexpr const char* zsh_frame = R"(#compdef unclip

_unclip_input() {{
  local -a subcommands=({subcommands})
  ((CURRENT > 2)) || _describe command subcommands
  _files
}}

_unclip() {{
  local command= sign=
  ((CURRENT == 2)) || command=$words[2]
  # A flag is completed with a space, since a ~ after an equals sign would stay as it is.
  [[ $words[CURRENT] != --*=* ]] || sign='='
  case $command in
{cases}  esac
}}

if [[ $funcstack[1] == _unclip ]]; then _unclip "$@"; else compdef _unclip unclip; fi
)";

std::string zsh_word(const std::string& text) { return fmt::format("\"{}\"", backslashed(text, "\"$`\\")); }

/// The end of a specification for `_arguments`.
std::string zsh_offer(const std::string& value) {
  const std::string choices = choices_in(value);
  const std::string action = is_path(value) ? "_files" : choices.empty() ? " " : "(" + choices + ")";
  return value.empty() ? "" : fmt::format(":{}:{}", backslashed(value, ":"), action);
}

std::string zsh_script(Commands commands) {
  std::string cases, subcommands;
  for (const CommandSyntax& command : commands) {
    cases += command.name.empty() ? "    *)\n" : "    " + command.name + ")\n      shift words\n      ((CURRENT--))\n";
    cases += "      _arguments -S";
    const auto add = [&](const std::string& specification) { cases += " \\\n        " + specification; };
    for (const FlagSyntax& flag : command.flags) {
      for (const std::string& spelling : spellings_of(flag)) {
        add(spelling + (flag.value.empty() ? "" : "$sign") +
            zsh_word(fmt::format("[{}]{}", backslashed(flag.help, "[]\\"), zsh_offer(flag.value))));
      }
    }
    if (!command.operands.empty())
      add(zsh_word(command.name.empty() ? "*:INPUT:_unclip_input" : fmt::format("*{}", zsh_offer(command.operands))));
    cases += " ;;\n";
  }
  for (const CommandSyntax& command : subcommands_of(commands))
    subcommands += fmt::format("\n    {}", zsh_word(command.name + ":" + command.help));
  return fmt::format(zsh_frame, fmt::arg("cases", cases), fmt::arg("subcommands", subcommands));
}

constexpr const char* fish_frame = R"(function __unclip_runs
    set --local words (commandline -opc)
    contains -- "$words[2]"{subcommands}; or set words[2] main
    test "$words[2]" = $argv
end
{lines})";

std::string fish_word(const std::string& text) { return fmt::format("'{}'", backslashed(text, "'\\")); }

std::string fish_offer(const std::string& value) {
  return is_path(value) ? " -F" : fmt::format(" -f -a {}", fish_word(choices_in(value)));
}

std::string fish_script(Commands commands) {
  std::string lines, subcommands;
  for (const CommandSyntax& command : commands) {
    const std::string start =
        fmt::format("complete -c unclip -n '__unclip_runs {}'", command.name.empty() ? "main" : command.name);
    if (!is_path(command.operands)) lines += start + fish_offer(command.operands) + "\n";
    for (const FlagSyntax& flag : command.flags) {
      lines +=
          fmt::format("{}{} -l {}{} -d {}\n", start, flag.letter.empty() ? "" : " -s " + flag.letter, flag.name,
                      flag.value.empty() ? "" : fmt::format(" -r{}", fish_offer(flag.value)), fish_word(flag.help));
    }
  }
  for (const CommandSyntax& command : subcommands_of(commands)) {
    lines += fmt::format("complete -c unclip -n 'test (count (commandline -opc)) = 1' -a {} -d {}\n", command.name,
                         fish_word(command.help));
    subcommands += " " + command.name;
  }
  return fmt::format(fish_frame, fmt::arg("lines", lines), fmt::arg("subcommands", subcommands));
}

}  // namespace

std::string completion_script(const std::string& shell, const std::vector<CommandSyntax>& commands) {
  if (shell == "bash") return bash_script(commands);
  if (shell == "zsh") return zsh_script(commands);
  if (shell == "fish") return fish_script(commands);
  throw batch::UsageError("completion: " + shell + " is not one of bash, zsh, fish");
}

}  // namespace unclip::cli
