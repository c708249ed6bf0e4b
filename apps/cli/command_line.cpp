#include "apps/cli/command_line.h"

#include <algorithm>
#include <cstdio>

#include "apps/cli/completion.h"
#include "apps/cli/config_file.h"
#include "batch/inputs.h"
#include "batch/options/table.h"

namespace unclip::cli {
namespace {

constexpr const char* examples = R"(Examples:
  unclip /media/card -o rebuilt --report rebuilt/report.html
  unclip photo.cr2 -o photo.dng
  unclip photo.cr2 -o photo.jpg --hdr
  unclip clip/ -o graded --sequence --format exr --colorspace acescg
  unclip compare holiday/ --report differences.html

Exit status: 0, or 1 when an input or a check failed, or 2 for wrong usage.)";

/// The command line as it was typed.
struct Words {
  std::vector<std::string> inputs;
  std::string output, list, shell;
  batch::OptionTexts texts;
};

/// Gives a command its inputs, and the options of the table that have one of these names or groups.
void add_options(CLI::App& command, Words& words, const std::vector<std::string>& wanted) {
  command.add_option("INPUT", words.inputs, "Raw files, or folders of them")->type_name("");
  for (const batch::OptionEntry& entry : batch::option_table()) {
    if (std::ranges::count(wanted, entry.name) + std::ranges::count(wanted, entry.group) == 0) continue;
    const auto keep = [&](const std::string& text) { words.texts[entry.name] = text; };
    CLI::Option* option =
        entry.value.empty()
            ? command.add_flag_callback(
                  "--" + entry.name, [keep] { keep(""); }, entry.help)
            : command.add_option_function<std::string>("--" + entry.name, keep, entry.help)->type_name(entry.value);
    option->group(entry.group);
    if (entry.name == "clip-levels") option->join(',');  // a config file splits them
  }
}

void add_subcommands(CLI::App& app, CommandLine& line, Words& words) {
  const auto add = [&](const char* name, Command command, const char* help) -> CLI::App& {
    return *app.add_subcommand(name, help)->callback([&line, command] { line.command = command; });
  };
  CLI::App& compare =
      add("compare", Command::compare, "Run the CPU and OpenCL on each input, and check that they agree");
  compare.add_option("-o,--output", words.output, "A folder for pictures of the differences")->type_name("FOLDER");
  add_options(compare, words, {"Options", "report", "Reconstruction", "Solver"});
  compare.get_option("--device")->description("The OpenCL device; a GPU by default")->type_name("opencl[:N]");

  CLI::App& evaluate =
      add("evaluate", Command::evaluate, "Clip each input lower than its sensor did, rebuild it, and print the errors");
  add_options(evaluate, words, {"Options", "report", "Reconstruction", "Solver"});
  evaluate.get_option("--device")->description("The CPU by default");
  evaluate.add_flag("--json", line.json, "Print one JSON object for each input and depth");

  CLI::App& bench = add("bench", Command::bench, "Time each stage, on the inputs or on a built-in scene");
  add_options(bench, words, {"Options", "Solver"});
  bench.get_option("--device")->description("The device to time; all of them by default");
  bench.add_flag("--json", line.json, "Print one JSON object for each device and input");
  bench.add_flag("--batch", line.times_batch, "Time the inputs as a batch, beside decoding and writing alone")
      ->needs("INPUT");

  add("selftest", Command::selftest, "Check this machine's devices on a built-in scene");
  add("devices", Command::devices, "List this machine's devices");
  add("completion", Command::none, "Print the script with which a shell completes these commands")
      .add_option("SHELL", words.shell)
      ->type_name(shell_names)
      ->required();
}

void add_main_command(CLI::App& app, CommandLine& line, Words& words) {
  app.add_option("-o,--output", words.output, "A file when it has a format's suffix, and otherwise a folder")
      ->type_name("OUT");
  add_options(app, words, {"Options", "Batch", "Output", "Reconstruction", "Solver"});
  app.option_defaults()->group("Batch");
  app.add_option("--files-from", words.list, "More inputs, one to a line; - is standard input")->type_name("FILE");
  app.add_flag("-q,--quiet", line.quiet, "Print only failures and warnings");
  app.add_flag("--json", line.json, "Print one JSON object for each input");
  add_config_file(app);
}

CommandSyntax syntax_of(const CLI::App& command) {
  CommandSyntax syntax = {command.get_parent() != nullptr ? command.get_name() : "", command.get_description()};
  for (const CLI::Option* option : command.get_options()) {
    const std::string value = option->get_expected_max() == 0 ? "" : option->get_type_name();
    if (option->get_lnames().empty()) {
      syntax.operands = value.empty() ? option->get_name() : value;
    } else {
      syntax.flags.push_back({option->get_snames().empty() ? "" : option->get_snames().front(),
                              option->get_lnames().front(), value, option->get_description()});
    }
  }
  return syntax;
}

void print_completion(const CLI::App& app, const std::string& shell) {
  std::vector<CommandSyntax> commands;
  for (const CLI::App* command : app.get_subcommands({})) commands.push_back(syntax_of(*command));
  commands.push_back(syntax_of(app));
  std::fputs(completion_script(shell, commands).c_str(), stdout);
}

batch::Options options_of(Command command, const Words& words) {
  if (command <= Command::evaluate && words.inputs.empty() && words.list.empty())
    throw batch::UsageError("name at least one raw file or folder");
  if (command == Command::rebuild && words.output.empty()) throw batch::UsageError("name the output with -o");
  batch::Options options =
      command == Command::rebuild ? batch::read_options(words.texts, words.output) : batch::read_options(words.texts);
  options.output = words.output;
  if (!words.list.empty()) options.inputs = batch::read_file_list(words.list);
  options.inputs.insert(options.inputs.begin(), words.inputs.begin(), words.inputs.end());
  if (command != Command::rebuild && !words.texts.contains("device"))
    options.device = command == Command::compare ? "opencl" : command == Command::evaluate ? "cpu" : "";
  if (command == Command::compare && !options.device.starts_with("opencl"))
    throw batch::UsageError("--device: " + options.device + " is not opencl or opencl:N");
  return options;
}

}  // namespace

CommandLine parse_command_line(int argc, const char* const* argv) {
  CommandLine line;
  Words words;
  CLI::App app("Rebuilds the clipped highlights of raw photographs.", "unclip");
  app.footer(examples)->require_subcommand(0, 1)->set_version_flag("--version", unclip_version());
  add_subcommands(app, line, words);
  add_main_command(app, line, words);
  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& request) {
    app.exit(request);
    return {Command::none};
  } catch (const CLI::ConfigError& error) {
    throw batch::UsageError(app["--config"]->as<std::string>() + ": " + error.what());
  } catch (const CLI::ParseError& error) {
    throw batch::UsageError(error.what());
  }
  for (const CLI::App* command : app.get_subcommands()) {
    if (command->get_name() != argv[1]) throw batch::UsageError(command->get_name() + " must come first");
  }
  if (app.got_subcommand("completion")) print_completion(app, words.shell);
  line.options = options_of(line.command, words);
  return line;
}

}  // namespace unclip::cli
