#include "solver/qr_plan.h"

#include <algorithm>
#include <climits>
#include <numeric>
#include <stdexcept>
#include <string>
#include <utility>

#include "kernels/runtime/cpu/parallel.h"
#include "kernels/runtime/error.h"
#include "solver/qr/normal_pattern.h"

namespace unclip {

using namespace solver;

namespace {

constexpr int qr_rows_per_run = 4096, qr_fronts_per_run = 16;

class QrPlanner {
 public:
  QrPlanner(const Pattern& pattern, Plan normal, int threads) : threads_(threads) {
    plan_.normal = std::move(normal);
    plan_.row_starts.assign(pattern.starts.begin(), pattern.starts.end());
    find_leads(pattern);
  }

  QrPlan plan() && {
    const int fronts = static_cast<int>(plan_.normal.fronts.size());
    plan_.seats.resize(plan_.normal.rows.size());
    loose_.resize(fronts);
    // One list at each run's first front, since the allocator would hold on to many small ones.
    HostVector<HostVector<LooseRow>> of_runs(fronts);
    parallel_for(threads_, fronts, qr_fronts_per_run, [&](int first, int last, int) {
      HostVector<LooseRow> unseated;
      std::vector<std::size_t> ends = {0};
      for (int index = first; index < last; ++index) {
        seat_rows(index, unseated);
        of_runs[first].insert(of_runs[first].end(), unseated.begin(), unseated.end());
        ends.push_back(of_runs[first].size());
      }
      for (int i = 0; i < last - first; ++i)
        loose_[first + i] = std::span(of_runs[first]).subspan(ends[i], ends[i + 1] - ends[i]);
    });
    plan_.band_starts = {0};
    plan_.storage = {0};
    for (int index = 0; index < fronts; ++index) cut_bands(index);
    plan_.loose.resize(loose_count_);
    parallel_for(threads_, fronts, qr_fronts_per_run, [&](int first, int last, int) {
      for (int index = first; index < last; ++index) {
        if (loose_[index].empty()) continue;
        const int start = plan_.bands[plan_.band_starts[index]].first_loose;
        std::ranges::transform(loose_[index], plan_.loose.begin() + start, &LooseRow::source);
      }
    });
    return std::move(plan_);
  }

 private:
  struct LooseRow {
    int lead;  // the front's column in which it begins
    RowSource source;
  };

  // A row belongs to the front that eliminates the first of its unknowns. An empty row leads past them all.
  void find_leads(const Pattern& pattern) {
    HostArray<int> positions(pattern.columns), leads(pattern.rows), one_each(pattern.rows + 1);
    for (int position = 0; position < pattern.columns; ++position) positions[plan_.normal.order[position]] = position;
    plan_.entry_positions.resize(pattern.indices.size());
    parallel_for(threads_, pattern.rows, qr_rows_per_run, [&](int first, int last, int) {
      for (int row = first; row < last; ++row) {
        int lead = pattern.columns;
        for (int entry = pattern.starts[row]; entry < pattern.starts[row + 1]; ++entry) {
          lead = std::min(lead, plan_.entry_positions[entry] = positions[pattern.indices[entry]]);
        }
        leads[row] = lead;
      }
    });
    std::iota(one_each.begin(), one_each.end(), 0);
    rows_by_lead_ = rows_by_column({pattern.rows, pattern.columns + 1, one_each, leads}, threads_);
  }

  void seat_rows(int index, HostVector<LooseRow>& unseated) {
    unseated.clear();
    const Plan& normal = plan_.normal;
    const Front& front = normal.fronts[index];
    RowSource* const seats = &plan_.seats[front.first_row];
    std::fill_n(seats, front.rows, RowSource{-1, -1});
    const auto arrive = [&](int lead, RowSource source) {
      if (seats[lead].row < 0) {
        seats[lead] = source;
      } else {
        unseated.push_back({lead, source});
      }
    };
    for (int child = front.first_child; child < front.first_child + front.children; ++child) {
      const Front& below = normal.fronts[child];
      for (int row = below.pivots; row < below.rows; ++row) arrive(normal.places[below.first_row + row], {child, row});
    }
    for (int pivot = 0; pivot < front.pivots; ++pivot) {
      for (const int row : rows_by_lead_[front.first_pivot + pivot]) arrive(pivot, {-1, row});
    }
    std::ranges::stable_sort(unseated, std::greater(), &LooseRow::lead);
  }

  // The band that is not full takes the rows that begin latest, as it has the fewest strips to cross.
  void cut_bands(int index) {
    const std::span<const LooseRow> rows = loose_[index];
    if (loose_count_ + rows.size() > INT_MAX) throw OutOfMemory("the factor of this matrix is too large to index");
    const int count = static_cast<int>(rows.size());
    Offset storage = plan_.storage.back();
    for (int first = 0, height = 0; first < count; first += height) {
      height = (count - first - 1) % band_rows + 1;
      plan_.bands.push_back({storage, index, rows[first + height - 1].lead / tile_side, loose_count_ + first, height});
      storage = band_strip(plan_.bands.back(), strips_in(plan_.normal.fronts[index].rows));
    }
    loose_count_ += count;
    plan_.band_starts.push_back(static_cast<int>(plan_.bands.size()));
    plan_.storage.push_back(storage);
  }

  int threads_;
  QrPlan plan_;
  Lists rows_by_lead_;
  HostVector<std::span<const LooseRow>> loose_;
  int loose_count_ = 0;
};

// `order` holds what make_plan takes between the pattern and the threads.
template <class... Order>
QrPlan plan_qr(const Pattern& pattern, int threads, Order... order) {
  require_valid(pattern, threads);
  if (pattern.rows < pattern.columns) {
    throw std::invalid_argument("the matrix has fewer rows (" + std::to_string(pattern.rows) + ") than columns (" +
                                std::to_string(pattern.columns) + ")");
  }
  const Lists normal = normal_pattern(pattern, threads);
  const Pattern square = {pattern.columns, pattern.columns, normal.starts, normal.items};
  return make_qr_plan(pattern, make_plan(square, order..., threads), threads);
}

}  // namespace

QrPlan make_qr_plan(const Pattern& pattern, std::span<const Point> points, int threads) {
  return plan_qr(pattern, threads, points);
}

QrPlan make_qr_plan(const Pattern& pattern, int threads) { return plan_qr(pattern, threads); }

QrPlan make_qr_plan(const Pattern& pattern, Plan normal, int threads) {
  return QrPlanner(pattern, std::move(normal), threads).plan();
}

}  // namespace unclip
