#include "batch/report/report.h"

#include <fmt/format.h>

#include <cmath>

#include "batch/report/json.h"

namespace unclip::batch {
namespace {

constexpr std::array status_names = {"ok", "skipped", "failed"};

/// To four decimal places, and never down to zero.
double tidy(double value) { return std::ceil(value * 1e4) / 1e4; }

std::string describe_scale(const Result& result) {
  std::string text = fmt::format("{:.1f} stops of headroom", result.scale.headroom);
  if (result.is_compressed) text += ", with the brightest values compressed";
  if (result.scale.bits_lost > 0) text += fmt::format(", which costs {:.2g} bits of precision", result.scale.bits_lost);
  if (result.is_compressed || result.scale.bits_lost > 0) text += " (--bits 32 loses nothing)";
  return text;
}

std::string describe(const Result& result) {
  const auto [red, green, blue] = result.clipped;
  if (red + green + blue == 0) return "nothing is clipped";
  std::string text = fmt::format("clipped R {:.2f}% G {:.2f}% B {:.2f}%; {}", 100 * red, 100 * green, 100 * blue,
                                 describe_scale(result));
  if (result.rolloff_gain > 1) text += fmt::format("; roll-off of {:.0f}% undone", 100 * (result.rolloff_gain - 1));
  if (result.solver != "cholesky") text += "; solver: " + result.solver;
  return text;
}

Json levels_of(const Result& result) {
  Json levels;
  for (const float level : result.clip_levels) {
    // Through its shortest text, which spares a float the digits of a double, and a whole number its point.
    levels.push_back(Json::parse(fmt::format("{}", level)));
  }
  return levels;
}

Json figures(const Result& result) {
  const auto& [read, reconstruct, write] = result.seconds;
  return {
      {"clip_levels", levels_of(result)},
      {"clipped", result.clipped},
      {"headroom_stops", tidy(result.scale.headroom)},
      {"bits_lost", tidy(result.scale.bits_lost)},
      {"highlights_compressed", result.is_compressed},
      {"rolloff_gain", tidy(result.rolloff_gain)},
      {"solver", result.solver},
      {"warnings", result.warnings},
      {"seconds", {{"read", tidy(read)}, {"reconstruct", tidy(reconstruct)}, {"write", tidy(write)}}},
  };
}

}  // namespace

std::string text_report(const Job& job, const Result& result) {
  const auto& [read, reconstruct, write] = result.seconds;
  std::string line = job.input.string() + (job.output.empty() ? "" : " -> " + job.output.string());
  if (job.status == Status::skipped) return line + ": skipped: " + job.reason;
  line += fmt::format(": {}; {:.2f} s on {}", describe(result), read + reconstruct + write, result.device);
  for (const std::string& warning : result.warnings) line += "; " + warning;
  return line;
}

std::string json_report(const Job& job, const Result& result) {
  const bool is_ok = job.status == Status::ok;
  Json object = {
      {"input", job.input.string()},
      {"output", job.status == Status::failed ? Json() : Json(job.output.string())},
      {"status", status_names.at(static_cast<int>(job.status))},
      {"error", job.status == Status::failed ? Json(job.reason) : Json()},
      {"skipped_because", job.status == Status::skipped ? Json(job.reason) : Json()},
      {"device", result.device},
  };
  const Json measured = figures(result);
  for (const auto& [name, value] : measured.items()) object[name] = is_ok ? value : Json();
  return one_line(object);
}

Card card_of(const Job& job, const Result& result) {
  const auto [red, green, blue] = result.clipped;
  const Json levels = levels_of(result);
  const auto& [read, reconstruct, write] = result.seconds;
  Facts facts = {{"Output", job.output.string() + (job.status == Status::skipped ? ", kept from an earlier run" : "")},
                 {"Clipped", fmt::format("R {:.2f}%, G {:.2f}%, B {:.2f}%", 100 * red, 100 * green, 100 * blue)},
                 {"Levels", fmt::format("R {}, G {}, B {}", levels[0].dump(), levels[1].dump(), levels[2].dump())},
                 {"Range", describe_scale(result)},
                 {"Time", fmt::format("{:.2f} s on {}", read + reconstruct + write, result.device)}};
  if (result.rolloff_gain > 1)
    facts.emplace_back("Roll-off", fmt::format("{:.0f}% undone", 100 * (result.rolloff_gain - 1)));
  for (const std::string& warning : result.warnings) facts.emplace_back("Note", warning);
  return {facts, result.pictures, result.doubts, (red + 2 * green + blue) / 4};
}

}  // namespace unclip::batch
