#include "files/tiff/tags.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

namespace unclip {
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
  if (type != uint8 && type != uint16 && type != uint32 && type != rational) return {};
  const int size = word_size(type);
  const auto word = [&](std::size_t index) {
    double value = 0;
    for (int i = size - 1; i >= 0; --i) value = 256 * value + static_cast<std::uint8_t>(bytes[index * size + i]);
    return value;
  };
  std::vector<double> values;
  for (std::size_t i = 0; i < count(); ++i) {
    values.push_back(type == rational ? word(2 * i) / std::max(word(2 * i + 1), 1.0) : word(i));
  }
  return values;
}

void append_little_endian(std::string& bytes, std::uint32_t value, int size) {
  for (int i = 0; i < size; ++i) bytes += static_cast<char>(value >> 8 * i);
}

}  // namespace unclip
