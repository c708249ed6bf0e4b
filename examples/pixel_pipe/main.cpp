// An editor in miniature. It previews and exports a made-up photograph at once, and checks what it gets.
#include <algorithm>
#include <cmath>
#include <cstdio>
#include <future>

#include "examples/pixel_pipe/pipe.h"

using namespace pixel_pipe;
using host::holds;

namespace {

constexpr int width = 480, height = 320;
constexpr highlights_roi frame = {0, 0, width, height}, window = {200, 120, 160, 100};

// A white lamp, whose middle is at (240, 160).
Photograph photograph_lamp() {
  Photograph photograph = {width, height, {}, 512, 16000, {2, 1, 1.5F}};
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) {
      const double light = 0.1 + 4 * std::exp(-std::pow(std::hypot(x - width / 2, y - height / 2) / 70, 2));
      const double count =
          photograph.black + light / photograph.balance[x % 2 + y % 2] * (photograph.white - photograph.black);
      photograph.counts.push_back(std::min(static_cast<float>(std::round(count)), photograph.white));
    }
  }
  return photograph;
}

Picture crop(const Picture& whole, highlights_roi roi) {
  Picture part;
  for (int y = roi.y / 2; y < (roi.y + roi.height) / 2; ++y) {
    std::copy_n(&whole[(y * width / 2 + roi.x / 2) * 4], roi.width / 2 * 4, std::back_inserter(part));
  }
  return part;
}

bool is_near(float one, float other) { return std::abs(one - other) <= 1e-3 * one + 1e-4; }

bool edit(const std::optional<Gpu>& gpu) {
  const Photograph photograph = photograph_lamp();
  highlights_params params = highlights().default_params();
  params.strength = 1.2F;
  PixelPipe preview("preview", gpu), full("export", gpu), starved("starved", gpu, {.device_bytes = 100'000});

  auto exporting = std::async(std::launch::async, [&] { return full.run_in_strips(photograph, params, 96); });
  const Picture before = preview.run(photograph, highlights().default_params(), window);
  const Picture after = preview.run(photograph, params, window);  // a slider has moved
  const Picture exported = exporting.get(), middle = crop(exported, {width / 2, height / 2, 2, 2});
  std::printf("the pipes ran on %s\n", preview.is_on_gpu() && full.is_on_gpu() ? "OpenCL" : "the CPU");

  bool is_right =
      holds(middle[1] > 3 && std::abs(middle[0] + middle[2] - 2 * middle[1]) < 0.1, "the lamp is bright and white");
  is_right &= holds(after != before, "the slider changes the preview");
  is_right &= holds(after == crop(exported, window), "the preview equals that part of the export");
  is_right &=
      holds(std::ranges::equal(starved.run(photograph, params, frame), exported, is_near) && !starved.is_on_gpu(),
            "a pipe without memory on the device gets that picture from the CPU");
  const unclip_report report = full.report();
  return is_right & holds(report.downloaded_bytes + report.render_downloaded_bytes < width * height / 8,
                          "less than a bit for each photosite leaves the device between the stages");
}

}  // namespace

int main() {
  try {
    return edit(open_gpu()) ? 0 : 1;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "pixel_pipe: %s\n", error.what());
    return 1;
  }
}
