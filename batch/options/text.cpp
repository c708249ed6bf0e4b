#include "batch/options/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <map>
#include <sstream>

#include "batch/options/options.h"

namespace unclip::batch {

std::vector<std::string> lines_of_text(std::istream& stream, const std::string& name) {
  constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
  std::vector<std::string> lines;
  for (std::string line; std::getline(stream, line); lines.push_back(line)) {
    if (line.starts_with(byte_order_mark)) line.erase(0, byte_order_mark.size());
    line.erase(line.find_last_not_of(" \t\r") + 1);
    if (line.find('\0') != std::string::npos) throw UsageError(name + ": not UTF-8 text");
  }
  if (!stream.eof()) throw UsageError(name + ": " + std::strerror(errno));
  return lines;
}

float parse_number(const std::string& text, float least, float most) {
  std::istringstream words(text);
  float number = 0;
  if (!(words >> number) || !words.eof() || number < least || number > most)
    throw UsageError(fmt::format("{} is not a number from {} to {}", text, least, most));
  return number;
}

int parse_count(const std::string& text, int most) {
  std::istringstream words(text);
  int count = 0;
  if (!(words >> count) || !words.eof() || count < 1 || count > most)
    throw UsageError(fmt::format("{} is not a whole number from 1 to {}", text, most));
  return count;
}

std::string parse_device(const std::string& name) {
  constexpr std::string_view numbered = "opencl:";
  const bool is_numbered = name.starts_with(numbered) && name.size() > numbered.size() &&
                           name.find_first_not_of("0123456789", numbered.size()) == std::string::npos;
  if (name != "auto" && name != "cpu" && name != "opencl" && !is_numbered)
    throw UsageError(name + " is not auto, cpu, opencl or opencl:N");
  return name;
}

files::Rgb parse_levels(const std::string& text) {
  std::istringstream words(text);
  files::Rgb levels{};
  std::array commas = {',', ','};
  words >> levels[0];
  levels.fill(levels[0]);
  if (!words.eof()) words >> commas[0] >> levels[1] >> commas[1] >> levels[2];
  if (!words || !words.eof() || commas != std::array{',', ','} || std::ranges::min(levels) <= 0) {
    throw UsageError(text + " is not one level or three, such as 15000,15800,15200");
  }
  return levels;
}

std::pair<std::size_t, std::size_t> parse_part(const std::string& text) {
  std::istringstream words(text);
  int part = 0, parts = 0;
  char slash = 0;
  words >> part >> slash >> parts;
  if (!words || !words.eof() || slash != '/' || part < 1 || part > parts)
    throw UsageError(text + " is not K/N with K from 1 to N, such as 3/20");
  return {part, parts};
}

std::size_t parse_bytes(const std::string& text) {
  static const std::map<std::string, int> powers = {{"", 20},    {"B", 0},   {"K", 10},  {"KB", 10},
                                                    {"KIB", 10}, {"M", 20},  {"MB", 20}, {"MIB", 20},
                                                    {"G", 30},   {"GB", 30}, {"GIB", 30}};
  std::istringstream words(text);
  double number = 0;
  std::string unit;
  words >> number >> unit;
  std::ranges::transform(unit, unit.begin(), [](unsigned char letter) { return std::toupper(letter); });
  const double bytes = powers.contains(unit) && words.eof() ? std::ldexp(number, powers.at(unit)) : 0;
  if (!(bytes >= 1 && bytes < 0x1p44)) throw UsageError(text + " is not a size, such as 800M or 2G");
  return static_cast<std::size_t>(bytes);
}

}  // namespace unclip::batch
