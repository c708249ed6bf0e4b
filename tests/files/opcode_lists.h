// Opcodes as the DNG specification lays them out, in words of 32 bits.
#pragma once

#include <array>
#include <bit>

#include "files/dng/opcodes.h"
#include "files/tiff/tags.h"

namespace unclip {

using OpcodeWords = std::vector<std::uint32_t>;

inline constexpr std::uint32_t beyond_the_frame = 9999, high_half_of_one = 0x3FF00000;

/// A list of one opcode.
inline files::Tag opcode_list(files::Opcode::Number number, const OpcodeWords& parameters) {
  constexpr std::uint32_t version = 0x01030000;
  OpcodeWords words = {1, number, version, 0, static_cast<std::uint32_t>(4 * parameters.size())};
  words.insert(words.end(), parameters.begin(), parameters.end());
  std::string list;
  for (const std::uint32_t word : words) {
    for (const int shift : {24, 16, 8, 0}) list += static_cast<char>(word >> shift);
  }
  return {files::Tag::undefined, list};
}

/// Its four points are the corners of the frame, by rows. It applies to every `step`-th row and column from (`left`,
/// 0).
inline files::Tag gain_map_opcode(const std::array<float, 4>& gains, std::uint32_t step = 1, std::uint32_t left = 0) {
  OpcodeWords words = {0, left, beyond_the_frame, beyond_the_frame, 0, 1, step, step, 2, 2};
  words.insert(words.end(), {high_half_of_one, 0, high_half_of_one, 0, 0, 0, 0, 0, 1});
  for (const float gain : gains) words.push_back(std::bit_cast<std::uint32_t>(gain));
  return opcode_list(files::Opcode::gain_map, words);
}

/// Maps every value to its square.
inline files::Tag squaring_opcode() {
  return opcode_list(files::Opcode::map_polynomial,
                     {0, 0, beyond_the_frame, beyond_the_frame, 0, 1, 1, 1, 2, 0, 0, 0, 0, high_half_of_one, 0});
}

}  // namespace unclip
