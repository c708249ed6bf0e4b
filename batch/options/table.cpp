#include "batch/options/table.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "batch/options/text.h"
#include "files/names.h"
#include "kernels/runtime/cpu/parallel.h"

namespace unclip::batch {
namespace {

constexpr int most_threads = 1024;

template <class Value>
using Choices = std::vector<std::pair<std::string, Value>>;

const Choices<std::string> formats = {
    {"dng", ".dng"}, {"exr", ".exr"}, {"tiff", ".tiff"}, {"png", ".png"}, {"jpg", ".jpg"}};
const std::map<std::string, std::string> formats_of_suffixes = {{".dng", ".dng"},   {".exr", ".exr"}, {".tif", ".tiff"},
                                                                {".tiff", ".tiff"}, {".png", ".png"}, {".jpg", ".jpg"},
                                                                {".jpeg", ".jpg"}};
const Choices<files::ToneMode> tone_modes = {
    {"auto", files::ToneMode::automatic}, {"fixed", files::ToneMode::fixed}, {"plain", files::ToneMode::plain}};

// Each of these makes an entry whose value goes to `field(options)`.

OptionEntry switch_entry(const char* group, const char* name, auto field, const char* help) {
  return {group, name, "", help, [=](Options& options, const std::string&) { field(options) = true; }};
}

OptionEntry parsed_entry(const char* group, const char* name, const std::string& value, auto field, const auto& parse,
                         const char* help) {
  return {group, name, value, help, [=](Options& options, const std::string& text) { field(options) = parse(text); }};
}

OptionEntry number_entry(const char* group, const char* name, float least, float most, auto field, const char* help) {
  return parsed_entry(
      group, name, fmt::format("{}..{}", least, most), field,
      [=](const std::string& text) { return parse_number(text, least, most); }, help);
}

template <class Value>
OptionEntry choice_entry(const char* group, const char* name, const Choices<Value>& choices, auto field,
                         const char* help) {
  std::vector<std::string> names;
  names.reserve(choices.size());
  for (const auto& choice : choices) names.push_back(choice.first);
  const auto parse = [=](const std::string& text) {
    const auto found = std::ranges::find(names, files::lower_case(text));
    if (found == names.end()) throw UsageError(fmt::format("{} is not one of {}", text, fmt::join(names, ", ")));
    return choices[found - names.begin()].second;
  };
  return parsed_entry(group, name, fmt::format("{}", fmt::join(names, "|")), field, parse, help);
}

std::string parse_page_name(const std::string& name) {
  if (!files::lower_suffix(name).starts_with(".htm")) throw UsageError(name + " does not end in .html");
  return name;
}

Choices<const files::ColourSpace*> space_choices() {
  Choices<const files::ColourSpace*> spaces;
  for (const files::ColourSpace& space : files::colour_spaces) spaces.emplace_back(space.name, &space);
  return spaces;
}

// NOLINTBEGIN(bugprone-macro-parentheses)
#define FIELD(member) \
  [](Options & options) -> auto& { return options.member; }
// NOLINTEND(bugprone-macro-parentheses)

std::vector<OptionEntry> make_table() {
  const char *general = "Options", *batch = "Batch", *output = "Output", *rebuilding = "Reconstruction",
             *solver = "Solver";
  return {
      parsed_entry(general, "device", "auto|cpu|opencl[:N]", FIELD(device), parse_device,
                   "auto, the default, lets a GPU help with a long batch"),
      parsed_entry(
          general, "threads", "N", FIELD(threads),
          [](const std::string& text) { return parse_count(text, most_threads); },
          "Threads on the CPU; one for each core by default"),
      {batch, "part", "K/N", "Take every Nth input, from the Kth on, as one of N runs that share a batch",
       [](Options& options, const std::string& text) { std::tie(options.part, options.parts) = parse_part(text); }},
      switch_entry(batch, "overwrite", FIELD(overwrites), "Redo the inputs that are done"),
      switch_entry(batch, "only-clipped", FIELD(wants_only_clipped),
                   "Pass over the photographs with nothing worth rebuilding"),
      switch_entry(batch, "dry-run", FIELD(is_dry_run), "Say what would be done, and write nothing"),
      switch_entry(batch, "sequence", FIELD(is_sequence),
                   "Lock the clip levels and the scale over all inputs, so that a clip does not flicker"),
      parsed_entry(batch, "memory", "SIZE", FIELD(memory), parse_bytes,
                   "A budget for the host, and for the device, such as 800M or 2G"),
      parsed_entry(batch, "report", "FILE.html", FIELD(report), parse_page_name,
                   "Write one page that shows every input"),

      choice_entry(output, "format", formats, FIELD(format.suffix), "dng by default; the others are developed"),
      choice_entry<files::Depth>(output, "bits", {{"16", files::Depth::integer_16}, {"32", files::Depth::float_32}},
                                 FIELD(format.scale.depth),
                                 "Of a DNG: integers or floats; by default integers, where they have room"),
      number_entry(output, "headroom", 0, 8, FIELD(format.scale.headroom),
                   "Of a DNG, in stops; by default what each frame needs"),
      choice_entry<std::vector<files::Editor>>(
          output, "sidecar",
          {{"both", {files::Editor::darktable, files::Editor::rawtherapee}},
           {"darktable", {files::Editor::darktable}},
           {"rawtherapee", {files::Editor::rawtherapee}},
           {"none", {}}},
          FIELD(format.sidecars), "Beside a DNG, the settings with which it opens rightly; both by default"),
      choice_entry(output, "colorspace", space_choices(), FIELD(format.colour_space),
                   "Of a developed picture; srgb by default"),
      number_entry(output, "exposure", -10, 10, FIELD(format.look.exposure), "Of a developed picture, in stops"),
      number_entry(output, "highlights", 0, 3, FIELD(format.look.highlights),
                   "Of a JPEG or PNG: how far they are pulled down; 1 by default"),
      choice_entry(output, "tone", tone_modes, FIELD(format.look.mode),
                   "Of a JPEG or PNG: fitted to each photograph (auto), alike for all, or a plain curve"),
      switch_entry(output, "hdr", FIELD(format.hdr), "Give a JPEG a gain map, for screens that show more than white"),
      switch_entry(output, "mask", FIELD(format.mask),
                   "Also draw where one, two and three channels clip, as NAME.mask.png"),

      number_entry(rebuilding, "strength", 0, 4, FIELD(settings.strength),
                   "Height of the dome where all channels clip; 1 by default"),
      number_entry(rebuilding, "flat-colour", 0, 1, FIELD(settings.flat_colour),
                   "From the rebuilt colour (0, the default) to neutral"),
      number_entry(rebuilding, "grain", 0, 4, FIELD(settings.grain),
                   "Noise where all channels clip: 1 matches the sensor's; none by default"),
      number_entry(rebuilding, "clip-threshold", 0.1F, 1, FIELD(settings.clip_threshold),
                   "Count photosites as clipped from this share of the clip level"),
      parsed_entry(rebuilding, "clip-levels", "R[,G,B]", FIELD(settings.clip_levels), parse_levels,
                   "One level or three, black included; found by default, but not in EXR and TIFF"),
      switch_entry(rebuilding, "no-rolloff", FIELD(settings.keeps_rolloff), "Do not correct a sensor that rolls off"),

      choice_entry<unclip_solver>(solver, "solver",
                                  {{"auto", UNCLIP_SOLVER_AUTO},
                                   {"cholesky", UNCLIP_SOLVER_CHOLESKY},
                                   {"qr", UNCLIP_SOLVER_QR},
                                   {"pcg", UNCLIP_SOLVER_PCG}},
                                  FIELD(settings.solver), "Force a route through the linear systems"),
      switch_entry(solver, "no-double", FIELD(hides_double), "Behave as a device without double precision"),
  };
}

#undef FIELD

void refuse_unsuitable(const OptionTexts& texts, const Format& format) {
  const auto refuse_unless = [&](bool suits, std::initializer_list<std::string> names, const char* why) {
    for (const std::string& name : names) {
      if (!suits && texts.contains(name)) throw UsageError("--" + name + why);
    }
  };
  refuse_unless(format.is_dng(), {"bits", "headroom", "sidecar"}, " applies to DNG alone");
  refuse_unless(!format.is_dng(), {"colorspace", "exposure"}, " does not apply to DNG");
  refuse_unless(format.is_finished(), {"highlights", "tone"}, " applies to JPEG and PNG alone");
  refuse_unless(format.look.mode != files::ToneMode::plain, {"highlights"}, " does not apply to --tone plain");
  refuse_unless(format.suffix == ".jpg", {"hdr"}, " applies to JPEG alone");
  refuse_unless(format.colour_space->gamma == 0, {"hdr"}, " needs --colorspace srgb or p3");
}

}  // namespace

std::span<const OptionEntry> option_table() {
  static const std::vector<OptionEntry> table = make_table();
  return table;
}

Options read_options(const OptionTexts& texts) {
  Options options;
  options.threads = default_threads();
  for (const auto& [name, text] : texts) {
    const auto entry = std::ranges::find(option_table(), name, &OptionEntry::name);
    if (entry == option_table().end()) throw UsageError("there is no option --" + name);
    try {
      entry->set(options, text);
    } catch (const UsageError& error) {
      throw UsageError(fmt::format("--{}: {}", name, error.what()));
    }
  }
  return options;
}

Options read_options(const OptionTexts& texts, const std::filesystem::path& output) {
  Options options = read_options(texts);
  options.output = output;
  const std::string suffix = files::lower_suffix(output);
  std::error_code ignored;
  const bool is_folder = std::filesystem::is_directory(output, ignored);
  options.output_is_file = !is_folder && formats_of_suffixes.contains(suffix);
  if (options.output_is_file) {
    const std::string& named = formats_of_suffixes.at(suffix);
    if (texts.contains("format") && named != options.format.suffix)
      throw UsageError("--format disagrees with " + output.string());
    options.format.suffix = named;
  } else if (!is_folder && files::has_raw_name(output)) {
    throw UsageError("cannot write " + output.string() + ": the formats are dng, exr, tiff, png and jpg");
  }
  refuse_unsuitable(texts, options.format);
  if (options.is_sequence && !texts.contains("tone")) options.format.look.mode = files::ToneMode::fixed;
  return options;
}

std::string flags_of(const Settings& settings, const Format& format) {
  const auto& [levels, threshold, keeps_rolloff, solver, strength, flat_colour, grain] = settings;
  std::string text = fmt::format("--strength {} --flat-colour {} --grain {} --clip-threshold {}", strength, flat_colour,
                                 grain, threshold);
  if (levels) text += fmt::format(" --clip-levels {}", fmt::join(*levels, ","));
  if (keeps_rolloff) text += " --no-rolloff";
  if (format.scale.depth) text += format.scale.depth == files::Depth::float_32 ? " --bits 32" : " --bits 16";
  if (format.scale.headroom) text += fmt::format(" --headroom {}", *format.scale.headroom);
  const auto [exposure, mode, highlights] = format.look;
  if (!format.is_dng()) text += fmt::format(" --colorspace {} --exposure {}", format.colour_space->name, exposure);
  if (format.is_finished() && mode != files::ToneMode::automatic)
    text += " --tone " + tone_modes.at(static_cast<int>(mode)).first;
  if (highlights != 1) text += fmt::format(" --highlights {}", highlights);
  if (format.hdr) text += " --hdr";
  return text;
}

}  // namespace unclip::batch
