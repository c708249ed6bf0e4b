// An analysis that is saved and loaded.
#include <gtest/gtest.h>

#include <cstring>
#include <random>

#include "tests/support/host.h"

namespace unclip::testing {
namespace {

constexpr std::uint64_t saved_key = 77;
constexpr std::size_t checksum_bytes = 8;

unclip_status try_loading(const std::string& bytes, std::uint64_t key = saved_key) {
  unclip_analysis* analysis = nullptr;
  const unclip_status status = unclip_analysis_load(cpu(), key, bytes.data(), bytes.size(), &analysis);
  EXPECT_EQ(analysis != nullptr, status == UNCLIP_OK);
  unclip_analysis_free(analysis);
  return status;
}

std::string with_right_checksum(std::string bytes) {
  const std::uint64_t checksum = std::hash<std::string_view>()(std::string_view(bytes).substr(checksum_bytes));
  std::memcpy(bytes.data(), &checksum, checksum_bytes);
  return bytes;
}

void expect_round_trip(const Shot& shot, unclip_device* device,
                       const unclip_analysis_options& options = blank<unclip_analysis_options>()) {
  const unclip_render_options look = {sizeof look, 3, 0.5F, 0.3F, 1};
  const Analysed analysis(shot, device, options);
  const std::string saved = analysis.save(saved_key);
  const Analysed loaded(shot, device, saved_key, saved);
  EXPECT_TRUE(same_bits(loaded.render(look), analysis.render(look)));
  EXPECT_EQ(loaded.save(saved_key), saved);
  EXPECT_STREQ(loaded.report().solver, analysis.report().solver);
  EXPECT_EQ(loaded.report().clipped[1], analysis.report().clipped[1]);
  EXPECT_LT(tolerances_apart(Analysed(shot, cpu(), saved_key, saved).render(look), analysis.render(look)), 1);
}

TEST(Saving, GivesTheSameBitsOnBothBackEndsAndCrossesBetweenThem) {
  std::array<float, 4> corners = {1, 0.9F, 0.8F, 0.95F};
  const unclip_view gains = {.size = sizeof gains, .data = corners.data(), .width = 2, .height = 2};
  const Shot shot = shoot_glow({.width = 36, .height = 24, .filter = Filter::xtrans, .x = 5, .y = 2});
  for (unclip_device* device : {cpu(), opencl()})
    expect_round_trip(shot, device, {.size = sizeof(unclip_analysis_options), .gain_map = &gains});
}

TEST(Saving, TakesAFrameWithNothingClipped) {
  expect_round_trip(shoot({}, [](float, float) { return Light{0.5F, 0.5F, 0.5F}; }), cpu());
}

TEST(LargeSaving, KeepsARolloff) { expect_round_trip(shoot_hazy_sky(0.8F), cpu()); }

TEST(Saving, NeedsRoom) {
  const Shot shot = shoot_glow();
  std::string bytes(100, '?');
  std::size_t size = bytes.size();
  EXPECT_EQ(unclip_analysis_save(Analysed(shot).handle(), saved_key, bytes.data(), &size), UNCLIP_INVALID_ARGUMENT);
  EXPECT_EQ(bytes, std::string(100, '?'));
  EXPECT_EQ(size, Analysed(shot).save(saved_key).size());
}

TEST(Loading, RefusesWhatIsDamagedOrOutdated) {
  const std::string saved = Analysed(shoot_glow()).save(saved_key);
  ASSERT_EQ(try_loading(saved), UNCLIP_OK);
  std::mt19937 random(4);
  for (int trial = 0; trial < 100; ++trial) {
    std::string flipped = saved;
    flipped[random() % (trial % 2 ? saved.size() : 400)] ^= static_cast<char>(1 << random() % 8);
    EXPECT_EQ(try_loading(flipped), UNCLIP_STALE);
    EXPECT_EQ(try_loading(saved.substr(0, trial < 20 ? trial : random() % saved.size())), UNCLIP_STALE);
  }
  EXPECT_EQ(try_loading(saved, saved_key + 1), UNCLIP_STALE);
  EXPECT_PRED_FORMAT2(::testing::IsSubstring, "another frame", unclip_error_message());
  std::string older = saved;
  --older[older.find(unclip_version())];
  EXPECT_EQ(try_loading(with_right_checksum(older)), UNCLIP_STALE);
  EXPECT_PRED_FORMAT2(::testing::IsSubstring, "another version", unclip_error_message());
}

TEST(Loading, RefusesPartsThatDoNotFitTogetherThoughTheChecksumHolds) {
  const std::string saved = Analysed(shoot_glow()).save(saved_key);
  EXPECT_EQ(try_loading(with_right_checksum(saved.substr(0, saved.size() - 1))), UNCLIP_STALE);
  int refused = 0;
  for (std::size_t at = checksum_bytes; at < 400; at += sizeof(int)) {
    for (const int wrong : {-1, 1 << 29}) {
      std::string changed = saved;
      std::memcpy(&changed[at], &wrong, sizeof wrong);
      const unclip_status status = try_loading(with_right_checksum(changed));
      EXPECT_TRUE(status == UNCLIP_STALE || status == UNCLIP_OK) << at;
      refused += status == UNCLIP_STALE;
    }
  }
  EXPECT_GT(refused, 60);
}

}  // namespace
}  // namespace unclip::testing
