#include "pipeline/field/mask_cut.h"

#include <algorithm>
#include <limits>

namespace unclip::pipeline {

Outline::Outline(std::span<const Stretch> stretches) {
  least.fill(std::numeric_limits<int>::max());
  most.fill(std::numeric_limits<int>::min());
  for (const Stretch& stretch : stretches) {
    for (std::size_t i = 0; i < cut_directions.size(); ++i) {
      const auto [across, down] = cut_directions[i];
      const int first = across * stretch.x + down * stretch.y;
      least[i] = std::min(least[i], first);
      most[i] = std::max(most[i], first + across * (stretch.length - 1));
    }
  }
}

std::optional<MaskCut> CutFinder::best_cut(std::span<const Stretch> stretches, const Outline& outline, int size) {
  std::optional<MaskCut> best;
  float least_cost = std::numeric_limits<float>::infinity();
  for (std::size_t i = 0; i < cut_directions.size(); ++i) {
    const auto [across, down] = cut_directions[i];
    const int low = outline.least[i], lines = outline.most[i] - low + 1;
    steps_.assign(lines + 1, {});
    for (const Stretch& stretch : stretches) {
      const int first = across * stretch.x + down * stretch.y - low, last = first + (across != 0 ? stretch.length : 1);
      const int on_each = across != 0 ? 1 : stretch.length, far = on_each * (stretch.reach - 1);
      steps_[first] = {steps_[first].all + on_each, steps_[first].far_reaching + far};
      steps_[last] = {steps_[last].all - on_each, steps_[last].far_reaching - far};
    }
    Step on_line = {};
    for (int line = 0, passed = 0; line + 1 < lines; ++line) {
      const int separator = on_line.far_reaching + on_line.all + steps_[line].all;
      on_line = {on_line.all + steps_[line].all, on_line.far_reaching + steps_[line].far_reaching};
      passed += on_line.all;
      // Adding one makes the most even of several empty separators win.
      const float thickness = static_cast<float>(separator + 1);
      const float balance = static_cast<float>(passed - separator) * static_cast<float>(size - passed);
      if (balance > 0 && thickness < least_cost * balance) {
        least_cost = thickness / balance;
        best = {across, down, low + line + 1, passed - separator, separator};
      }
    }
  }
  return best;
}

}  // namespace unclip::pipeline
