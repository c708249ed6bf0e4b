// What of a host's frame travels to a device with memory of its own, and back.
#include <gtest/gtest.h>

#include <algorithm>
#include <cstdint>

#include "tests/support/host.h"

namespace unclip::testing {
namespace {

constexpr std::size_t tile_bytes = sizeof(float) * 32 * 32, peak_bytes = 2 * sizeof(int);

// One lamp lies across four tiles, and another in the frame's last, which is not whole.
Shot shoot_lamps() {
  return shoot({.width = 150, .height = 115, .x = 3, .y = 4}, [](float x, float y) {
    return (0.2F + 3 * bell(x - 32, y - 32, 8) + 3 * bell(x - 146, y - 111, 6)) * Light{1.1F, 1, 0.9F};
  });
}

TEST(Transfers, OnOpenClBringBackOnlyTheTilesThatChange) {
  const Shot shot = shoot_lamps();
  const Analysed analysis = analysed_on_cpu_for(opencl(), shot);
  const std::vector<float> whole = analysis.render();
  EXPECT_EQ(analysis.report().render_downloaded_bytes, 5 * tile_bytes + peak_bytes);
  EXPECT_LT(tolerances_apart(whole, rebuild(shot)), 1);

  struct Part {
    int x, y, width, height;
    std::size_t bytes;
  };
  // The last is smaller than its tiles, and so travels as it is.
  for (const auto [x, y, width, height, bytes] :
       {Part{33, 29, 115, 84, 3 * tile_bytes}, Part{70, 5, 50, 50, 0}, Part{29, 30, 7, 5, sizeof(float) * 7 * 5}}) {
    std::vector<float> values = shot.readings, expected = values;
    for (int row = y; row < y + height; ++row) std::copy_n(&whole[shot.at(x, row)], width, &expected[shot.at(x, row)]);
    unclip_view part = shot.view(values);
    part.row_bytes = sizeof(float) * shot.camera.width;
    part.x += x, part.y += y, part.column = x, part.row = y, part.width = width, part.height = height;
    ASSERT_EQ(unclip_render(analysis.handle(), nullptr, &part, &part), UNCLIP_OK);
    EXPECT_TRUE(same_bits(values, expected)) << x;
    EXPECT_EQ(analysis.report().render_downloaded_bytes, bytes + peak_bytes) << x;
  }
}

TEST(LargeTransfers, OnOpenClKeepTheChannelsOfATile) {
  constexpr int width = 100, height = 45;
  for (const int channels : {3, 4}) {
    std::vector<float> on_cpu;
    for (int i = 0; i < width * height * channels; ++i) {
      const int x = i / channels % width, y = i / channels / width;
      const float light = 0.2F + 3 * bell(static_cast<float>(x - 62), static_cast<float>(y - 34), 6);
      on_cpu.push_back(std::min(light * (1 - 0.2F * static_cast<float>(i % channels)), 1.0F));
    }
    std::vector<float> on_opencl = on_cpu;
    const auto rebuild_in = [&](unclip_device* device, std::vector<float>& values) {
      const unclip_sensor sensor = {.size = sizeof sensor, .clip = {1, 1, 1}};
      const unclip_view view = {sizeof view, values.data(), 0, 0, width, height, 0, channels};
      unclip_analysis* analysis = nullptr;
      auto report = blank<unclip_report>();
      EXPECT_FALSE(unclip_analyse(device, &sensor, &view, nullptr, &analysis) ||
                   unclip_render(analysis, nullptr, &view, &view) || unclip_analysis_report(analysis, &report));
      unclip_analysis_free(analysis);
      return report.render_downloaded_bytes;
    };
    rebuild_in(cpu(), on_cpu);
    ASSERT_GT(std::ranges::max(on_cpu), 1.2F);
    EXPECT_LT(rebuild_in(opencl(), on_opencl), sizeof(float) * on_cpu.size());
    EXPECT_LT(tolerances_apart(on_opencl, on_cpu), 1);
  }
}

/// The lamps as counts behind a margin, and as the floats that those stand for.
struct Counted {
  static constexpr int margin = 5, white = 3000;

  Counted() {
    for (int y = 0; y < shot.camera.height; ++y) {
      counts.resize(counts.size() + margin);
      for (int x = 0; x < shot.camera.width; ++x) {
        float& reading = shot.readings[shot.at(x, y)];
        counts.push_back(static_cast<std::uint16_t>(levels[y % 2][x % 3] + white * reading));
        reading = static_cast<float>(counts.back()) - levels[y % 2][x % 3];
      }
    }
    std::ranges::fill(shot.sensor.clip, white - 1);
    frame = shot.view(shot.readings);
    frame.data = counts.data(), frame.row_bytes = 0, frame.column = margin;
  }

  Shot shot = shoot_lamps();
  std::vector<std::uint16_t> counts;
  float levels[2][3] = {{200, 230.5F, 260}, {290, 320, 350}};
  unclip_view frame, black = {.size = sizeof black, .data = levels, .width = 3, .height = 2};
};

void expect_counts_to_give_what_floats_give(unclip_device* device, std::int64_t bytes_saved) {
  const Counted counted;
  const Analysed from_floats(counted.shot, device);
  unclip_analysis* analysis = nullptr;
  ASSERT_EQ(unclip_analyse_counts(device, &counted.shot.sensor, &counted.frame, &counted.black, nullptr, &analysis),
            UNCLIP_OK);
  std::vector<float> values = counted.shot.readings;
  const unclip_view view = counted.shot.view(values);
  auto report = blank<unclip_report>();
  EXPECT_FALSE(unclip_render(analysis, nullptr, &view, &view) || unclip_analysis_report(analysis, &report));
  unclip_analysis_free(analysis);
  EXPECT_NE(values, counted.shot.readings);
  EXPECT_TRUE(same_bits(values, from_floats.render()));
  EXPECT_EQ(report.uploaded_bytes + bytes_saved, from_floats.report().uploaded_bytes + sizeof counted.levels);
}

TEST(Counts, GiveWhatTheirFloatsGive) { expect_counts_to_give_what_floats_give(cpu(), -2 * 150 * 115); }

TEST(Counts, AreHalfAsMuchToSendToOpenCl) { expect_counts_to_give_what_floats_give(opencl(), 2 * 150 * 115); }

TEST(Counts, RenderInPlaceOnOpenClWithoutReadingTheFrameAgain) {
  const Counted counted;
  unclip_analysis* analysis = nullptr;
  ASSERT_EQ(unclip_analyse_counts(opencl(), &counted.shot.sensor, &counted.frame, &counted.black, nullptr, &analysis),
            UNCLIP_OK);
  const auto rendered = [&](std::vector<float> values, bool is_in_place) {
    const unclip_view view = counted.shot.view(values);
    EXPECT_FALSE(is_in_place ? unclip_render_in_place(analysis, nullptr, &view)
                             : unclip_render(analysis, nullptr, &view, &view));
    return values;
  };
  const std::vector<float> expected = rendered(counted.shot.readings, false);
  EXPECT_TRUE(same_bits(rendered(counted.shot.readings, true), expected));
  std::vector<float> spoilt = counted.shot.readings;
  spoilt[counted.shot.at(32, 32)] = 0;  // a lamp's middle, which would stay dark if it went to the device
  EXPECT_TRUE(same_bits(rendered(spoilt, true), expected));

  ASSERT_EQ(unclip_analysis_set_balance(analysis, &counted.shot.sensor), UNCLIP_OK);
  EXPECT_TRUE(same_bits(rendered(spoilt, true), rendered(spoilt, false)));
  unclip_view part = counted.shot.view(spoilt);
  --part.height;
  EXPECT_EQ(unclip_render_in_place(analysis, nullptr, &part), UNCLIP_INVALID_ARGUMENT);
  unclip_analysis_free(analysis);
}

TEST(Counts, NeedABlackThatSuitsThem) {
  Counted counted;
  const auto expect_refusal = [&](const unclip_view* black, const char* cause) {
    unclip_analysis* analysis = nullptr;
    EXPECT_EQ(unclip_analyse_counts(cpu(), &counted.shot.sensor, &counted.frame, black, nullptr, &analysis),
              UNCLIP_INVALID_ARGUMENT);
    EXPECT_PRED_FORMAT2(::testing::IsSubstring, cause, unclip_error_message());
  };
  expect_refusal(nullptr, "black is NULL");
  counted.black.width = 1, counted.black.channels = 3;
  expect_refusal(&counted.black, "black->channels");
}

}  // namespace
}  // namespace unclip::testing
