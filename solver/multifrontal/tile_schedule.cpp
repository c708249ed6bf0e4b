#include "solver/multifrontal/tile_schedule.h"

namespace unclip::solver {

std::size_t count_tile_tasks(const Plan& plan) {
  std::size_t count = 0;
  for (const Front& front : plan.fronts) {
    const std::size_t strips = strip_count(front);
    count += strips * (strips + 1) / 2 - (strips_in(front.pivots) - 1);
  }
  return count;
}

TileSchedule schedule_tiles(const Plan& plan, const Staging& staging, int skipped_strips) {
  TileSchedule schedule{HostArray<TileTask>(count_tile_tasks(plan)), {}};
  int scheduled = 0, launched = 0;
  const auto add_column = [&](int front, int column, int first_row, int last_row) {
    for (int row = first_row; row < last_row; ++row) {
      schedule.tasks[scheduled++] = {front, static_cast<ushort>(row), static_cast<ushort>(column)};
    }
  };
  const auto end_launch = [&] {
    schedule.launches.back().push_back({launched, scheduled - launched});
    launched = scheduled;
  };

  for (const Stage& stage : staging.stages) {
    schedule.launches.emplace_back();
    HostVector<int> fronts;
    for (int front = stage.first_front; front < stage.last_front; ++front) {
      if (strip_count(plan.fronts[front]) > skipped_strips) fronts.push_back(front);
    }
    HostVector<int> unfinished = fronts;
    for (const int front : unfinished) add_column(front, 0, 0, 1);
    end_launch();

    for (int column = 0; !unfinished.empty(); ++column) {
      for (const int front : unfinished) add_column(front, column, column + 1, strip_count(plan.fronts[front]));
      end_launch();
      std::erase_if(unfinished, [&](int front) { return strips_in(plan.fronts[front].pivots) == column + 1; });
    }

    for (const int front : fronts) {
      const int strips = strip_count(plan.fronts[front]);
      for (int column = strips_in(plan.fronts[front].pivots); column < strips; ++column) {
        add_column(front, column, column, strips);
      }
    }
    end_launch();
  }
  schedule.tasks.resize(scheduled);
  return schedule;
}

}  // namespace unclip::solver
