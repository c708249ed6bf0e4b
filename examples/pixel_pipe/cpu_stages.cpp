#include "examples/pixel_pipe/stages.h"

namespace pixel_pipe {

Picture run_on_cpu(highlights_piece* piece, const Photograph& photograph, highlights_roi roi) {
  const highlights_roi needed = highlights().modify_roi_in(piece, nullptr, roi);
  std::vector<float> balanced, rebuilt(roi.width * roi.height);
  for (int y = needed.y; y < needed.y + needed.height; ++y) {
    for (int x = needed.x; x < needed.x + needed.width; ++x) {
      const float level = (photograph.counts[y * photograph.width + x] - photograph.black) *
                          (1 / (photograph.white - photograph.black));
      balanced.push_back(level * photograph.balance[x % 2 + y % 2]);
    }
  }
  check(highlights().process(piece, balanced.data(), rebuilt.data(), needed, roi));

  Picture picture;
  for (int y = 0; y < roi.height; y += 2) {
    for (int x = 0; x < roi.width; x += 2) {
      const float *top = &rebuilt[y * roi.width + x], *bottom = top + roi.width;
      picture.insert(picture.end(), {top[0], (top[1] + bottom[0]) / 2, bottom[1], 1});
    }
  }
  return picture;
}

}  // namespace pixel_pipe
