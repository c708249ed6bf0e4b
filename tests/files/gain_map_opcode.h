#pragma once

#include <array>
#include <bit>

#include "files/tiff/tags.h"

namespace unclip {

/// An opcode list with one GainMap, whose four points are the corners of the frame, by rows. It applies to every
/// `step`-th row and column from (`left`, 0).
inline Tag gain_map_opcode(const std::array<float, 4>& gains, std::uint32_t step = 1, std::uint32_t left = 0) {
  constexpr std::uint32_t gain_map = 9, version = 0x01030000, bytes = 76 + 16, far = 9999,
                          high_half_of_one = 0x3FF00000;
  std::vector<std::uint32_t> words = {1, gain_map, version, 0, bytes, 0, left, far, far, 0, 1, step, step, 2, 2};
  words.insert(words.end(), {high_half_of_one, 0, high_half_of_one, 0, 0, 0, 0, 0, 1});
  for (const float gain : gains) words.push_back(std::bit_cast<std::uint32_t>(gain));
  std::string list;
  for (const std::uint32_t word : words) {
    for (const int shift : {24, 16, 8, 0}) list += static_cast<char>(word >> shift);
  }
  return {Tag::undefined, list};
}

}  // namespace unclip
