#include "solver/multifrontal/dense_schedule.h"

#include <algorithm>

namespace unclip::solver {
namespace {

constexpr int tiles_in_block = static_cast<int>(tall_side) / tile_side;
constexpr int strips_in_update = 4;  // so that a block is read and written once for every four strips

int rounded_up(int count, int part) { return (count + part - 1) / part; }

}  // namespace

DenseSchedule schedule_dense(int strips, int compute_units) {
  // There are strips^3 / 6 products of tiles. Their deadlines come fastest at 9/8 of the mean rate.
  const int share = static_cast<int>(Offset{strips} * strips * 3 / 16 / (Offset{tiles_in_block} * strips_in_update));
  DenseSchedule schedule;
  schedule.updates.reserve(std::size_t{1} * (share + strips) * strips);
  std::vector<int> applied(strips);  // how many strips each has been updated with
  for (int step = 0; step < strips; ++step) {
    const int finishers = std::max(rounded_up(strips - step - 1, tiles_in_block - 1), 1);
    const int room = rounded_up(share + finishers, compute_units) * compute_units - finishers;
    const int first = static_cast<int>(schedule.updates.size());
    const auto is_due = [&](int strip) { return step - applied[strip] > (strips_in_update - 1) * (strip - step - 1); };
    const auto blocks_in = [&](int strip) { return rounded_up(strips - strip, tiles_in_block); };
    int taken = 0;
    for (int strip = step + 1; strip < strips; ++strip) taken += is_due(strip) ? blocks_in(strip) : 0;
    for (int strip = step + 1; strip < strips; ++strip) {
      const int lacking = step - applied[strip];
      if (!is_due(strip)) {
        if (lacking < strips_in_update || taken + blocks_in(strip) > room) continue;
        taken += blocks_in(strip);
      }
      const int depth = std::min(lacking, strips_in_update);
      for (int row = strip; row < strips; row += tiles_in_block) {
        schedule.updates.push_back({static_cast<ushort>(row), static_cast<ushort>(strip),
                                    static_cast<ushort>(applied[strip]), static_cast<ushort>(depth)});
      }
      applied[strip] += depth;
    }
    schedule.steps.push_back({finishers, first, taken});
  }
  return schedule;
}

}  // namespace unclip::solver
