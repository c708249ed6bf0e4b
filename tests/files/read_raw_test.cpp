#include "files/raw/read_raw.h"

#include <random>

#include "files/dng/write_dng.h"
#include "files/raw/simulated_sensor.h"
#include "tests/files/bare_dng.h"

namespace unclip {

using namespace files;

namespace {

using testing::IsSubstring;
using ReadRaw = BareDngTest;

TEST_F(ReadRaw, SaysWhyAFileIsNoRawFile) {
  EXPECT_EQ(refusal(), "No such file or directory");
  write_file(path_, "");
  EXPECT_EQ(refusal(), "the file is empty");
  write_file(path_, std::string(5000, 'x'));
  EXPECT_PRED_FORMAT2(IsSubstring, "not a raw file", refusal());
}

TEST_F(ReadRaw, RefusesAFileWhoseDataRunOut) {
  write_bare_dng({{tag::height, Tag::of(Tag::uint32, {9 * side})}});
  EXPECT_PRED_FORMAT2(IsSubstring, "cut short", refusal());
}

TEST_F(ReadRaw, RefusesAVastClaimBeforeItDecodes) {
  for (const auto& [length, cause] : {std::pair{20000.0, "claims far more"}, {60000.0, "limit"}, {4e9, "limit"}}) {
    write_bare_dng({{tag::width, Tag::of(Tag::uint32, {length})}, {tag::height, Tag::of(Tag::uint32, {length})}});
    EXPECT_PRED_FORMAT2(IsSubstring, cause, refusal());
  }
}

TEST_F(ReadRaw, NamesTheKindsThatItDoesNotRead) {
  const std::vector<std::pair<Tags, const char*>> kinds = {
      {{{tag::filter_pattern, Tag::of(Tag::uint8, {3, 4, 5, 1})}}, "four-colour"},
      {{{tag::opcode_list_2, {Tag::undefined, std::string("\0\0\0\1 cut short", 14)}}}, "an opcode list is damaged"},
      {{{tag::compression, Tag::of(Tag::uint16, {9})}}, "GPR compression is not read"},
      {{{tag::compression, Tag::of(Tag::uint16, {52546})}}, "JPEG XL compression is not read"},
      {{{tag::height, Tag::of(Tag::uint32, {21})}}, "too small"},
      {{{tag::black, Tag::of(Tag::uint16, {5000})}, {tag::white, Tag::of(Tag::uint16, {4095})}}, "black level"}};
  for (const auto& [tags, cause] : kinds) {
    write_bare_dng(tags);
    EXPECT_PRED_FORMAT2(IsSubstring, cause, refusal());
  }
}

TEST_F(ReadRaw, ReadsOurFloatsWithoutRoundingAtAnySize) {
  for (const auto& [width, height] : {std::pair{24, 22}, {64, 48}, {300, 200}, {100, 300}, {512, 30}, {256, 256}}) {
    const Exposure exposure = expose({.width = width, .height = height}, sun_in_orange_sky);
    const Scale scale = scale_for_peak(exposure.raw, 20000, Depth::float_32);
    write_dng(path_, exposure.raw, exposure.truth, scale);
    const Raw raw = read_raw(path_);
    EXPECT_EQ(raw.white * raw.count_value, 1);
    EXPECT_TRUE(
        std::ranges::equal(subtract_black(raw).values(), exposure.truth.values(),
                           [&](float read, float written) { return read * raw.count_value == written * scale.gain; }))
        << width << " x " << height;
  }
}

TEST_F(ReadRaw, FailsWhenATileIsLost) {
  write_dng(path_, expose({.width = 600, .height = 500}, sun_in_orange_sky).raw);
  std::string file = contents_of(path_);
  file.replace(file.rfind("\xFF\xD8\xFF"), 200, 200, '\0');
  write_file(path_, file);
  EXPECT_PRED_FORMAT2(IsSubstring, "tiles are damaged", refusal());
}

TEST_F(ReadRaw, NeverPassesGarbledDataOffAsWhole) {
  const Raw whole = expose({.width = 600, .height = 500}, sun_in_orange_sky).raw;
  write_dng(path_, whole);
  const std::string file = contents_of(path_);
  std::mt19937 random(1);
  for (int trial = 0; trial < 12; ++trial) {
    std::string garbled = file;
    std::generate_n(garbled.begin() + static_cast<int>(file.size() / 4 + random() % (file.size() / 2)), 500,
                    [&] { return static_cast<char>(trial % 2 == 0 ? random() : 0); });
    write_file(path_, garbled);
    if (refusal() == "it was read") {
      EXPECT_FALSE(read_raw(path_).warnings.empty()) << trial;
    }
  }
}

TEST_F(ReadRaw, NamesRowsOfZeros) {
  std::ranges::fill(counts_.values().last(5 * side), 0);
  EXPECT_PRED_FORMAT2(IsSubstring, "5 rows hold long runs of zeros", read_with({}).warnings.at(0));
}

}  // namespace
}  // namespace unclip
