#include "apps/cli/options.h"

#include <fmt/format.h>

#include <CLI/CLI.hpp>

#include "apps/cli/text.h"
#include "batch/inputs.h"
#include "files/names.h"
#include "kernels/runtime/cpu/parallel.h"

namespace unclip {
namespace {

constexpr int most_threads = 1024;

constexpr const char* examples = R"(Examples:
  unclip /media/card -o rebuilt --report rebuilt/report.html
  unclip photo.cr2 -o photo.dng --sidecar darktable
  unclip photo.cr2 -o photo.jpg --exposure 0.7
  unclip clip/ -o graded --sequence --format exr --colorspace acescg
  unclip compare holiday/ --report differences.html

Exit status: 0, or 1 when an input or a check failed, or 2 for wrong usage.)";

const std::map<std::string, unclip_solver> solvers = {{"auto", UNCLIP_SOLVER_AUTO},
                                                      {"cholesky", UNCLIP_SOLVER_CHOLESKY},
                                                      {"qr", UNCLIP_SOLVER_QR},
                                                      {"pcg", UNCLIP_SOLVER_PCG}};
const std::map<std::string, std::string> formats = {
    {"dng", ".dng"}, {"exr", ".exr"}, {"tiff", ".tiff"}, {"png", ".png"}, {"jpg", ".jpg"}};
const std::map<std::string, std::string> formats_of_suffixes = {{".dng", ".dng"},   {".exr", ".exr"}, {".tif", ".tiff"},
                                                                {".tiff", ".tiff"}, {".png", ".png"}, {".jpg", ".jpg"},
                                                                {".jpeg", ".jpg"}};

/// Reads a file as Windows saves it, too.
class ConfigFile : public CLI::ConfigTOML {
  std::vector<CLI::ConfigItem> from_config(std::istream& file) const override {
    std::istringstream text(CLI::detail::join(lines_of_text(file, "the config file"), "\n"));
    return CLI::ConfigTOML::from_config(text);
  }
};

bool names_opencl(std::string_view name) {
  constexpr std::string_view numbered = "opencl:";
  return name == "opencl" || (name.starts_with(numbered) && name.size() > numbered.size() &&
                              name.find_first_not_of("0123456789", numbered.size()) == std::string_view::npos);
}

std::string check_any_device(const std::string& name) {
  return name == "auto" || name == "cpu" || names_opencl(name) ? "" : name + " is not auto, cpu, opencl or opencl:N";
}

std::string check_opencl_device(const std::string& name) {
  return names_opencl(name) ? "" : name + " is not opencl or opencl:N";
}

void add_inputs_and_threads(CLI::App& command, std::vector<std::string>& inputs, int& threads) {
  command.add_option("INPUT", inputs, "Raw files, or folders of them")->type_name("");
  command.add_option("--threads", threads, "Threads on the CPU; one for each core by default")
      ->check(CLI::Range(1, most_threads).description(""))
      ->type_name("N");
}

/// Unlike CLI::Range, it refuses NaN.
CLI::Validator between(float least, float most) {
  const auto check = [=](const std::string& text) {
    float value = 0;
    const bool fits = CLI::detail::lexical_cast(text, value) && value >= least && value <= most;
    return fits ? "" : fmt::format("{} is not a number from {} to {}", text, least, most);
  };
  return {check, ""};
}

template <class Number>
void add_number(CLI::App& command, const char* name, Number& value, float least, float most, const char* help) {
  command
      .add_option_function<float>(
          name, [&](float given) { value = given; }, help)
      ->check(between(least, most))
      ->type_name(fmt::format("{}..{}", least, most));
}

template <class Target, class Value>
void add_choice(CLI::App& command, const char* name, Target& target, const std::map<std::string, Value>& choices,
                const char* help) {
  std::vector<std::string> names;
  names.reserve(choices.size());
  for (const auto& choice : choices) names.push_back(choice.first);
  command
      .add_option_function<std::string>(
          name, [&target, choices](const std::string& given) { target = choices.at(given); }, help)
      ->transform(CLI::IsMember(names, CLI::ignore_case).description(""))
      ->type_name(CLI::detail::join(names, "|"));
}

void add_settings(CLI::App& command, Settings& settings) {
  command.option_defaults()->group("Reconstruction");
  add_number(command, "--strength", settings.strength, 0, 4,
             "Height of the dome where all channels clip; 1 by default");
  add_number(command, "--flat-colour", settings.flat_colour, 0, 1,
             "From the rebuilt colour (0, the default) to neutral");
  add_number(command, "--grain", settings.grain, 0, 4,
             "Noise where all channels clip: 1 matches the sensor's; none by default");
  add_number(command, "--clip-threshold", settings.clip_threshold, 0.1F, 1,
             "Count photosites as clipped from this share of the level");
  const auto set_levels = [&](const std::string& text) { settings.clip_levels = parse_levels(text); };
  command
      .add_option_function<std::string>("--clip-levels", set_levels,
                                        "One level or three, black included; found by default, but not in EXR and TIFF")
      ->join(',')
      ->type_name("R[,G,B]");
  command.add_flag("--no-rolloff", settings.keeps_rolloff, "Do not correct a sensor that rolls off");
}

void add_solver(CLI::App& command, Options& options) {
  command.option_defaults()->group("Solver");
  add_choice(command, "--solver", options.settings.solver, solvers, "Force a route through the linear systems");
  command.add_flag("--no-double", options.hides_double, "Behave as a device without double precision");
}

void add_report(CLI::App& command, Options& options) {
  const auto check = [](const std::string& name) {
    return lower_suffix(name).starts_with(".htm") ? "" : name + " does not end in .html";
  };
  command
      .add_option_function<std::string>(
          "--report", [&](const std::string& name) { options.report = name; }, "Write one page that shows every input")
      ->check(check)
      ->type_name("FILE.html");
}

void add_format(CLI::App& command, Format& format) {
  std::map<std::string, const ColourSpace*> spaces;
  for (const ColourSpace& space : colour_spaces) spaces.emplace(space.name, &space);
  command.option_defaults()->group("Output");
  add_choice(command, "--format", format.suffix, formats, "dng by default; the others are developed");
  add_choice(command, "--bits", format.depth,
             std::map<std::string, Depth>{{"16", Depth::integer_16}, {"32", Depth::float_32}},
             "Of a DNG: 32 are floats, which lose nothing; 16 by default, unless the input has floats");
  add_number(command, "--headroom", format.headroom, 0, 8, "Of a DNG, in stops; by default what each frame needs");
  add_choice(command, "--sidecar", format.sidecar,
             std::map<std::string, Editor>{{"darktable", Editor::darktable}, {"rawtherapee", Editor::rawtherapee}},
             "Beside a DNG, settings that restore its exposure in this editor");
  add_choice(command, "--colorspace", format.colour_space, spaces, "Of a developed picture; srgb by default");
  add_number(command, "--exposure", format.exposure, -10, 10, "Of a developed picture, in stops");
  command.add_flag("--mask", format.mask, "Also draw where one, two and three channels clip, as NAME.mask.png");
}

void add_batch(CLI::App& command, Options& options, std::string& list) {
  command.option_defaults()->group("Batch");
  command.add_option("--files-from", list, "More inputs, one to a line; - is standard input")->type_name("FILE");
  command
      .add_option_function<std::string>(
          "--part", [&](const std::string& text) { std::tie(options.part, options.parts) = parse_part(text); },
          "Take every Nth input, from the Kth on, as one of N runs that share a batch")
      ->type_name("K/N");
  command.add_flag("--overwrite", options.overwrites, "Redo the inputs whose outputs are there");
  command.add_flag("--dry-run", options.is_dry_run, "Say what would be done, and write nothing");
  command.add_flag("--sequence", options.is_sequence,
                   "Lock the levels and the scale over all inputs, so that a clip does not flicker");
  command
      .add_option_function<std::string>(
          "--memory", [&](const std::string& size) { options.memory = parse_bytes(size); },
          "A budget for the host, and for the device, such as 800M or 2G")
      ->type_name("SIZE");
  command.add_flag("-q,--quiet", options.quiet, "Print only failures and warnings");
  command.add_flag("--json", options.json, "Print one JSON object for each input");
  add_report(command, options);
  command.config_formatter(std::make_shared<ConfigFile>())->allow_config_extras(false);
  command.set_config("--config", "", "Options as lines of NAME = VALUE; the command line wins")->type_name("FILE");
}

/// Settles the format between --format and the suffix of -o, and refuses the flags that do not suit it.
void settle_format(const CLI::App& command, Options& options) {
  const std::string suffix = lower_suffix(options.output);
  std::error_code ignored;
  const bool is_folder = std::filesystem::is_directory(options.output, ignored);
  options.output_is_file = !is_folder && formats_of_suffixes.contains(suffix);
  if (options.output_is_file) {
    const std::string& named = formats_of_suffixes.at(suffix);
    if (command.count("--format") > 0 && named != options.format.suffix)
      throw UsageError("--format disagrees with " + options.output.string());
    options.format.suffix = named;
  } else if (!is_folder && has_raw_name(options.output)) {
    throw UsageError("cannot write " + options.output.string() + ": the formats are dng, exr, tiff, png and jpg");
  }
  const bool is_dng = options.format.is_dng();
  for (const std::string flag :
       is_dng ? std::vector{"--colorspace", "--exposure"} : std::vector{"--bits", "--headroom", "--sidecar"}) {
    if (command.count(flag) > 0) throw UsageError(flag + (is_dng ? " does not apply to DNG" : " applies to DNG alone"));
  }
}

void add_subcommands(CLI::App& app, Options& options, std::vector<std::string>& inputs, std::string& output) {
  app.option_defaults()->group("Options");
  const auto add = [&](const char* name, Command command, const char* help) -> CLI::App& {
    return *app.add_subcommand(name, help)->callback([&options, command] { options.command = command; });
  };
  CLI::App& compare =
      add("compare", Command::compare, "Run the CPU and OpenCL on each input, and check that they agree");
  compare.add_option("-o,--output", output, "A folder for pictures of the differences")->type_name("FOLDER");
  compare.add_option("--device", options.device, "The OpenCL device; a GPU by default")
      ->check(check_opencl_device)
      ->type_name("opencl[:N]");
  add_inputs_and_threads(compare, inputs, options.threads);
  add_report(compare, options);
  add_settings(compare, options.settings);
  add_solver(compare, options);

  CLI::App& bench = add("bench", Command::bench, "Time each stage, on the inputs or on a built-in scene");
  bench.add_option("--device", options.device, "The device to time; all of them by default")
      ->check(check_any_device)
      ->type_name("auto|cpu|opencl[:N]");
  add_inputs_and_threads(bench, inputs, options.threads);
  bench.add_flag("--json", options.json, "Print one JSON object for each device and input");
  bench.add_flag("--batch", options.times_batch, "Time the inputs as a batch, beside decoding and writing alone")
      ->needs("INPUT");
  add_solver(bench, options);

  add("selftest", Command::selftest, "Check this machine's devices on a built-in scene");
  add("devices", Command::devices, "List this machine's devices");
}

}  // namespace

Options parse_options(int argc, const char* const* argv) {
  Options options;
  options.threads = default_threads();
  std::vector<std::string> inputs;
  std::string output, list;

  CLI::App app("Rebuilds the clipped highlights of raw photographs.", "unclip");
  app.footer(examples)->require_subcommand(0, 1)->set_version_flag("--version", unclip_version());
  add_subcommands(app, options, inputs, output);
  app.add_option("-o,--output", output, "A file when it has a format's suffix, and otherwise a folder")
      ->type_name("OUT");
  app.add_option("--device", options.device, "auto (the default) begins on the CPU, and moves to a GPU if that pays")
      ->check(check_any_device)
      ->type_name("auto|cpu|opencl[:N]");
  add_inputs_and_threads(app, inputs, options.threads);
  add_batch(app, options, list);
  add_format(app, options.format);
  add_settings(app, options.settings);
  add_solver(app, options);
  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& request) {
    app.exit(request);
    options.command = Command::none;
    return options;
  } catch (const CLI::ConfigError& error) {
    throw UsageError(app["--config"]->as<std::string>() + ": " + error.what());
  } catch (const CLI::ParseError& error) {
    throw UsageError(error.what());
  }

  for (const CLI::App* command : app.get_subcommands()) {
    if (command->get_name() != argv[1]) throw UsageError(command->get_name() + " must come first");
  }
  const bool rebuilds = options.command == Command::rebuild, compares = options.command == Command::compare;
  if ((rebuilds || compares) && inputs.empty() && list.empty())
    throw UsageError("name at least one raw file or folder");
  if (rebuilds && output.empty()) throw UsageError("name the output with -o");

  if (!list.empty()) options.inputs = read_file_list(list);
  options.inputs.insert(options.inputs.begin(), inputs.begin(), inputs.end());
  options.output = output;
  if (rebuilds) settle_format(app, options);
  if (options.device.empty() && options.command != Command::bench) options.device = compares ? "opencl" : "auto";
  return options;
}

std::string software_and_settings(const Options& options) {
  const auto& [levels, threshold, keeps_rolloff, solver, strength, flat_colour, grain] = options.settings;
  const Format& format = options.format;
  std::string text = fmt::format("{}{} --strength {} --flat-colour {} --grain {} --clip-threshold {}", software_prefix,
                                 unclip_version(), strength, flat_colour, grain, threshold);
  if (levels) text += fmt::format(" --clip-levels {}", fmt::join(*levels, ","));
  if (keeps_rolloff) text += " --no-rolloff";
  if (format.depth) text += format.depth == Depth::float_32 ? " --bits 32" : " --bits 16";
  if (format.headroom) text += fmt::format(" --headroom {}", *format.headroom);
  if (!format.is_dng())
    text += fmt::format(" --colorspace {} --exposure {}", format.colour_space->name, format.exposure);
  return text;
}

}  // namespace unclip
