#include "files/dng/settle_opcodes.h"

#include <algorithm>

#include "files/dng/opcodes.h"
#include "files/raw/mosaic.h"

namespace unclip::files {
namespace {

constexpr int mending_reach = 2;  // photosites

/// Gives each bad photosite the median of the good ones of its colour around it.
void mend(Raw& raw, const BadPhotosites& bad) {
  Plane<std::uint16_t>& counts = raw.counts;
  Plane<std::uint8_t> is_bad(counts.width(), counts.height());
  if (bad.constant)
    std::ranges::transform(counts.values(), is_bad.values().begin(),
                           [&](unsigned count) { return count == bad.constant; });
  for (const Rectangle& area : bad.areas) {
    for (int y = area.y; y < std::min(area.y + area.height, counts.height()); ++y) {
      for (int x = area.x; x < std::min(area.x + area.width, counts.width()); ++x) is_bad(x, y) = 1;
    }
  }
  const auto colour_at = [&](int x, int y) { return raw.filter.tiled(x - raw.visible.x, y - raw.visible.y); };
  std::vector<std::uint16_t> around;
  for (int y = raw.visible.y; y < raw.visible.y + raw.visible.height; ++y) {
    for (int x = raw.visible.x; x < raw.visible.x + raw.visible.width; ++x) {
      around.clear();
      for (int i = 0, side = 2 * mending_reach + 1; is_bad(x, y) != 0 && i < side * side; ++i) {
        const int column = x + i % side - mending_reach, row = y + i / side - mending_reach;
        if (raw.visible.contains({column, row, 1, 1}) && is_bad(column, row) == 0 &&
            colour_at(column, row) == colour_at(x, y)) {
          around.push_back(counts(column, row));
        }
      }
      std::ranges::sort(around);
      if (!around.empty()) counts(x, y) = around[around.size() / 2];
    }
  }
}

void turn_into_floats(Raw& raw) {
  if (raw.has_floats()) return;
  raw.exact = Plane<float>::uninitialised(raw.counts.width(), raw.counts.height());
  std::ranges::copy(raw.counts.values(), raw.exact.values().begin());
}

std::vector<Opcode> take_list(Raw& raw, int number) {
  const auto list = raw.metadata.raw.extract(number);
  return list ? split_opcodes(list.mapped().bytes) : std::vector<Opcode>();
}

void keep_list(Raw& raw, int number, const std::vector<Opcode>& opcodes) {
  if (!opcodes.empty()) raw.metadata.raw[number] = {Tag::undefined, join_opcodes(opcodes)};
}

void settle_first_list(Raw& raw) {
  const int width = std::max(raw.counts.width(), raw.exact.width()) / raw.channels;
  const int height = std::max(raw.counts.height(), raw.exact.height());
  std::vector<Opcode> kept;
  for (const Opcode& opcode : take_list(raw, tag::opcode_list_1)) {
    if (const auto bad = bad_photosites_of(opcode)) {
      if (raw.channels == 1 && !raw.has_floats()) mend(raw, *bad);  // the specification allows it nowhere else
    } else if (const auto correction = correction_of(opcode, width, height)) {
      turn_into_floats(raw);
      apply(*correction, raw.exact, raw.channels, raw.filter);
    } else {
      kept.push_back(opcode);
      raw.opcodes.others.push_back(opcode.name());
    }
  }
  keep_list(raw, tag::opcode_list_1, kept);
}

/// The corrections work on the visible area, with black at 0 and white at 1.
void apply_to_visible(Raw& raw, const std::vector<Correction>& corrections) {
  const float span = raw.span();
  Mosaic values = subtract_black(raw);
  for (float& value : values.values()) value /= span;
  for (const Correction& correction : corrections) apply(correction, values, raw.channels, raw.filter);
  turn_into_floats(raw);
  for (int y = 0; y < values.height(); ++y) {
    const std::span row = raw.exact.row(raw.visible.y + y).subspan(raw.visible.x, values.width());
    raw.black.fill_row(0, y, row);
    for (int x = 0; x < values.width(); ++x) row[x] += values(x, y) * span * raw.white_shares[x % 3];
  }
}

void leave_to_editor(Raw& raw, int number, const std::vector<Opcode>& opcodes) {
  for (const Opcode& opcode : opcodes) {
    std::optional<Correction> correction = correction_of(opcode, raw.width(), raw.visible.height);
    if (correction && correction->kind == Correction::multiply) {
      correction->follows_demosaic = number == tag::opcode_list_3;
      raw.opcodes.gains.push_back(*std::move(correction));
    } else {
      raw.opcodes.others.push_back(opcode.name());
      raw.opcodes.maps_values |= correction.has_value();
    }
  }
  keep_list(raw, number, opcodes);
}

/// A gain gives the same result at any scale, and so can wait, unless a curve or an offset comes after it.
void settle_second_list(Raw& raw, bool has_lossy_curve) {
  std::vector<Correction> waiting, due;
  std::vector<Opcode> kept;
  for (const Opcode& opcode : take_list(raw, tag::opcode_list_2)) {
    if (has_lossy_curve && opcode.number == Opcode::map_polynomial) continue;
    kept.push_back(opcode);
    std::optional<Correction> correction = correction_of(opcode, raw.width(), raw.visible.height);
    if (!correction) continue;
    correction->table_scale = UINT16_MAX;
    waiting.push_back(*std::move(correction));
    if (waiting.back().kind == Correction::multiply) continue;
    std::ranges::move(std::exchange(waiting, {}), std::back_inserter(due));
    std::erase_if(kept, [&](const Opcode& done) { return correction_of(done, raw.width(), raw.visible.height); });
  }
  if (!due.empty()) apply_to_visible(raw, due);
  leave_to_editor(raw, tag::opcode_list_2, kept);
}

}  // namespace

void settle_opcodes(Raw& raw, bool has_lossy_curve) {
  settle_first_list(raw);
  settle_second_list(raw, has_lossy_curve);
  leave_to_editor(raw, tag::opcode_list_3, take_list(raw, tag::opcode_list_3));
}

}  // namespace unclip::files
