#include "files/dng/lossless_jpeg.h"

#include <algorithm>
#include <array>
#include <bit>
#include <numeric>
#include <vector>

namespace unclip::files {
namespace {

constexpr int categories = 17;  // of a difference: how many bits its magnitude has
constexpr int longest_code = 16;

int category_of(int difference) { return std::bit_width(static_cast<unsigned>(std::abs(difference))); }

struct HuffmanCode {
  std::array<int, categories> lengths{};
  std::array<std::uint32_t, categories> codes{};
  std::string table = std::string(longest_code, '\0');  // how many codes have each length, and then their categories
};

/// A floor under the weights keeps the codes within 16 bits. One more leaf, of no weight, takes the code of all ones,
/// which the standard reserves.
HuffmanCode huffman_code(const std::array<int, categories>& counts) {
  struct Tree {
    std::int64_t weight;
    std::uint32_t leaves;  // a bit for each category
  };
  const int floor = std::reduce(counts.begin(), counts.end()) / 1024 + 1;
  std::vector<Tree> trees = {{0, 0}};
  for (int category = 0; category < categories; ++category) trees.push_back({counts[category] + floor, 1U << category});

  HuffmanCode code;
  while (trees.size() > 1) {
    std::ranges::stable_sort(trees, std::greater(), &Tree::weight);
    const Tree lightest = trees.back();
    trees.pop_back();
    trees.back() = {trees.back().weight + lightest.weight, trees.back().leaves | lightest.leaves};
    for (int category = 0; category < categories; ++category)
      code.lengths[category] += trees.back().leaves >> category & 1;
  }
  std::uint32_t next = 0;
  for (int length = 1; length <= longest_code; ++length, next *= 2) {
    for (int category = 0; category < categories; ++category) {
      if (code.lengths[category] != length) continue;
      code.codes[category] = next++;
      ++code.table[length - 1];
      code.table += static_cast<char>(category);
    }
  }
  return code;
}

/// Modulo 2^16. The first column is predicted from above, and the first value by half the range.
std::vector<std::int16_t> differences_of(const Plane<std::uint16_t>& plane, int components) {
  const std::span values = plane.values();
  std::vector<std::int16_t> differences(values.size());
  for (std::size_t start = 0; start < values.size(); start += plane.width()) {
    for (std::size_t i = start; i < start + components; ++i) {
      differences[i] = static_cast<std::int16_t>(values[i] - (start > 0 ? values[i - plane.width()] : 1 << 15));
    }
    for (std::size_t i = start + components; i < start + plane.width(); ++i) {
      differences[i] = static_cast<std::int16_t>(values[i] - values[i - components]);
    }
  }
  return differences;
}

struct Bits {
  std::uint32_t value;
  unsigned length;
};

Bits bits_for(int difference, const HuffmanCode& code) {
  const int category = category_of(difference), extra = category % 16;  // the largest has one value, and needs no bits
  const std::uint32_t magnitude = (difference - (difference < 0)) & ((1U << extra) - 1);
  return {code.codes[category] << extra | magnitude, static_cast<unsigned>(code.lengths[category] + extra)};
}

/// Most significant bit first, and filled up with ones.
std::string pack_bits(const std::vector<std::int16_t>& differences, const HuffmanCode& code) {
  constexpr int usual = 1024;  // smaller differences are looked up
  std::array<Bits, 2 * usual> table;
  for (int difference = -usual; difference < usual; ++difference)
    table[difference + usual] = bits_for(difference, code);

  std::string bytes(4 * differences.size() + 8, '\0');
  char* next = bytes.data();
  std::uint64_t pending = 0;
  unsigned count = 0;
  const auto put = [&](Bits bits) {
    pending = pending << bits.length | bits.value;
    count += bits.length;
    const std::uint64_t aligned = pending << (64 - count);
    for (int i = 0; i < 8; ++i) next[i] = static_cast<char>(aligned >> (56 - 8 * i));
    next += count / 8;
    count %= 8;
  };
  for (const int difference : differences)
    put(difference >= -usual && difference < usual ? table[difference + usual] : bits_for(difference, code));
  put({0x7F, 7});
  bytes.resize(next - bytes.data());
  return bytes;
}

/// A zero after each 0xFF tells it from a marker.
void append_stuffed(std::string& file, std::string_view bytes) {
  for (std::size_t at = 0; (at = bytes.find('\xFF')) != std::string_view::npos; bytes.remove_prefix(at + 1)) {
    file.append(bytes.substr(0, at + 1)) += '\0';
  }
  file += bytes;
}

std::string word(std::size_t value) { return {static_cast<char>(value >> 8), static_cast<char>(value)}; }
std::string segment(int marker, const std::string& body) { return word(marker) + word(body.size() + 2) + body; }

}  // namespace

std::string encode_lossless_jpeg(const Plane<std::uint16_t>& values, int components) {
  enum {
    start_of_image = 0xFFD8,
    lossless_frame = 0xFFC3,
    huffman_table = 0xFFC4,
    start_of_scan = 0xFFDA,
    end_of_image = 0xFFD9
  };
  constexpr char bits = 16, no_subsampling = 0x11, from_the_left = 1;

  const std::vector<std::int16_t> differences = differences_of(values, components);
  std::array<int, categories> counts{};
  for (std::size_t i = 0; i < differences.size(); i += 7) ++counts[category_of(differences[i])];  // a sample will do
  const HuffmanCode code = huffman_code(counts);

  std::string frame = bits + word(values.height()) + word(values.width() / components) + static_cast<char>(components);
  std::string scan(1, static_cast<char>(components));
  for (int component = 0; component < components; ++component) {
    frame += {static_cast<char>(component), no_subsampling, 0};
    scan += {static_cast<char>(component), 0};
  }
  scan += {from_the_left, 0, 0};
  std::string file = word(start_of_image) + segment(lossless_frame, frame) + segment(huffman_table, '\0' + code.table) +
                     segment(start_of_scan, scan);
  append_stuffed(file, pack_bits(differences, code));
  return file += word(end_of_image);
}

}  // namespace unclip::files
