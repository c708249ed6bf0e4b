// Reads what users type. All throw UsageError.
#pragma once

#include <cstddef>
#include <istream>
#include <string>
#include <utility>
#include <vector>

#include "files/colour.h"

namespace unclip::batch {

/// Of UTF-8 text, without a byte-order mark, or blanks and carriage returns at their ends. `name` is for the error.
std::vector<std::string> lines_of_text(std::istream& stream, const std::string& name);

float parse_number(const std::string& text, float least, float most);

/// A whole number from 1 up.
int parse_count(const std::string& text, int most);

/// auto, cpu, opencl or opencl:N.
std::string parse_device(const std::string& name);

/// One level for all colours, or three with commas between.
files::Rgb parse_levels(const std::string& text);

/// K/N, with K from 1 to N.
std::pair<std::size_t, std::size_t> parse_part(const std::string& text);

/// A number of mebibytes, or with K, M or G, and perhaps B or iB, after it.
std::size_t parse_bytes(const std::string& text);

}  // namespace unclip::batch
