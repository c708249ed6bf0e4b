#include "files/tiff/tags.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <numeric>

namespace unclip::files {
namespace {

bool is_rational(Tag::Type type) { return type == Tag::rational || type == Tag::signed_rational; }

/// A rational is two words.
int word_size(Tag::Type type) { return is_rational(type) ? 4 : Tag::size_of(type); }

}  // namespace

int Tag::size_of(int type) {
  constexpr std::array sizes = {0, 1, 1, 2, 4, 8, 1, 1, 2, 4, 8, 4, 8};
  return type >= 0 && type < std::ssize(sizes) ? sizes[type] : 0;
}

Tag Tag::of_text(const std::string& text) { return {Type::text, text + '\0'}; }

Tag Tag::of(Type type, const std::vector<double>& numbers) {
  Tag result = {type, {}};
  for (const double number : numbers) {
    if (type == float64) {
      for (const int shift : {0, 32})
        append_little_endian(result.bytes, std::bit_cast<std::uint64_t>(number) >> shift, 4);
      continue;
    }
    std::int64_t denominator = is_rational(type) ? 1'000'000 : 1;
    while (denominator > 1 && std::abs(number * denominator) > INT32_MAX) denominator /= 10;
    const std::int64_t numerator = std::llround(std::fmax(std::fmin(number * denominator, UINT32_MAX), INT32_MIN));
    const std::int64_t common = std::gcd(numerator, denominator);
    append_little_endian(result.bytes, numerator / common, word_size(type));
    if (is_rational(type)) append_little_endian(result.bytes, denominator / common, word_size(type));
  }
  return result;
}

Tag Tag::from_file(Type type, std::string bytes, bool is_big_endian) {
  const int size = word_size(type);
  bytes.resize(bytes.size() / size_of(type) * size_of(type));
  for (auto word = bytes.begin(); is_big_endian && word != bytes.end(); word += size) std::reverse(word, word + size);
  return {type, std::move(bytes)};
}

std::vector<double> Tag::numbers() const {
  if (type == text || type == undefined) return {};
  const int size = word_size(type);
  const auto word = [&](std::size_t index) -> double {
    std::uint64_t bits = 0;
    for (int i = size - 1; i >= 0; --i) bits = bits << 8 | static_cast<std::uint8_t>(bytes[index * size + i]);
    if (type == float64) return std::bit_cast<double>(bits);
    if (type == float32) return std::bit_cast<float>(static_cast<std::uint32_t>(bits));
    const bool is_signed = type == int8 || type == int16 || type == int32 || type == signed_rational;
    return static_cast<double>(bits) - (is_signed && bits >> (8 * size - 1) != 0 ? std::ldexp(1, 8 * size) : 0);
  };
  std::vector<double> values(count());
  for (std::size_t i = 0; i < values.size(); ++i) {
    values[i] = !is_rational(type) ? word(i) : word(2 * i + 1) != 0 ? word(2 * i) / word(2 * i + 1) : 0;
  }
  return values;
}

std::vector<double> numbers_in(const Tags& tags, int number) {
  return tags.contains(number) ? tags.at(number).numbers() : std::vector<double>();
}

double number_in(const Tags& tags, int number, double otherwise) {
  const std::vector<double> values = numbers_in(tags, number);
  return values.empty() || !std::isfinite(values.front()) ? otherwise : values.front();
}

std::string text_in(const Tags& tags, int number) { return tags.contains(number) ? tags.at(number).as_text() : ""; }

void append_little_endian(std::string& bytes, std::uint32_t value, int size) {
  for (int i = 0; i < size; ++i) bytes += static_cast<char>(value >> 8 * i);
}

}  // namespace unclip::files
