#include "solver/qr/normal_pattern.h"

#include <algorithm>
#include <climits>
#include <cstdint>
#include <numeric>
#include <vector>

#include "kernels/runtime/cpu/parallel.h"
#include "kernels/runtime/error.h"

namespace unclip::solver {
namespace {

constexpr int normal_rows_per_run = 1024, columns_per_run = 4096;

// Finds the entries in a range of columns without reading the runs of rows that lie wholly to one side of it.
class ColumnSearch {
 public:
  ColumnSearch(const Pattern& pattern, int threads)
      : pattern_(pattern), reaches_(pattern.rows / normal_rows_per_run + 1) {
    parallel_for(threads, static_cast<int>(reaches_.size()), 1, [&](int first, int last, int) {
      for (int run = first; run < last; ++run) {
        Reach reach = {INT_MAX, -1};
        for (int entry = pattern.starts[first_row(run)]; entry < pattern.starts[first_row(run + 1)]; ++entry) {
          reach = {std::min(reach.low, pattern.indices[entry]), std::max(reach.high, pattern.indices[entry])};
        }
        reaches_[run] = reach;
      }
    });
  }

  // Calls visit(row, column), row by row.
  void for_entries(int first_column, int last_column, auto visit) const {
    for (int run = 0; run < std::ssize(reaches_); ++run) {
      if (reaches_[run].high < first_column || reaches_[run].low >= last_column) continue;
      for (int row = first_row(run), end = first_row(run + 1); row < end; ++row) {
        for (const int column : pattern_.row(row)) {
          if (column >= first_column && column < last_column) visit(row, column);
        }
      }
    }
  }

 private:
  struct Reach {
    int low, high;
  };

  int first_row(std::int64_t run) const {
    return static_cast<int>(std::min<std::int64_t>(run * normal_rows_per_run, pattern_.rows));
  }

  Pattern pattern_;
  HostVector<Reach> reaches_;
};

// Appends the columns that share a row with `column`, ascending, and counts them. `marks` holds the last column that
// met each.
int append_neighbours(const Pattern& pattern, const Lists& rows, int column, std::span<int> marks,
                      HostVector<int>& neighbours) {
  const auto first = std::ssize(neighbours);
  for (const int row : rows[column]) {
    for (const int neighbour : pattern.row(row)) {
      if (marks[neighbour] == column) continue;
      marks[neighbour] = column;
      neighbours.push_back(neighbour);
    }
  }
  std::sort(neighbours.begin() + first, neighbours.end());
  return static_cast<int>(std::ssize(neighbours) - first);
}

}  // namespace

Lists rows_by_column(const Pattern& pattern, int threads) {
  // Each thread fills its own columns, which needs no atomics and keeps the order.
  const ColumnSearch search(pattern, threads);
  const int grain = std::max(columns_per_run, pattern.columns / threads);
  Lists rows = {HostArray<int>(pattern.columns + 2, 0), HostArray<int>(pattern.indices.size())};
  parallel_for(threads, pattern.columns, grain, [&](int first, int last, int) {
    search.for_entries(first, last, [&](int, int column) { ++rows.starts[column + 2]; });
  });
  std::partial_sum(rows.starts.begin(), rows.starts.end(), rows.starts.begin());
  parallel_for(threads, pattern.columns, grain, [&](int first, int last, int) {
    search.for_entries(first, last, [&](int row, int column) { rows.items[rows.starts[column + 1]++] = row; });
  });
  rows.starts.pop_back();
  return rows;
}

Lists normal_pattern(const Pattern& pattern, int threads) {
  const auto require_indexable = [](std::int64_t entries) {
    if (entries > INT_MAX) throw OutOfMemory("the factor of this matrix is too large to index");
  };
  for (int row = 0; row < pattern.rows; ++row) {
    require_indexable(std::ssize(pattern.row(row)) * std::ssize(pattern.row(row)));
  }

  const Lists rows = rows_by_column(pattern, threads);
  const int runs = (pattern.columns + columns_per_run - 1) / columns_per_run;
  HostVector<HostVector<int>> found(runs);
  HostVector<HostArray<int>> marks(threads);
  Lists normal = {HostArray<int>(pattern.columns + 1, 0), {}};
  parallel_for(threads, runs, 1, [&](int first, int last, int thread) {
    marks[thread].resize(pattern.columns, -1);
    HostVector<int> neighbours;  // apart from `found`, whose vectors share cache lines between threads
    for (int run = first; run < last; ++run) {
      const int start = run * columns_per_run, end = start + std::min(columns_per_run, pattern.columns - start);
      neighbours.clear();
      for (int column = start; column < end; ++column) {
        normal.starts[column + 1] = append_neighbours(pattern, rows, column, marks[thread], neighbours);
      }
      found[run] = neighbours;
    }
  });
  require_indexable(std::accumulate(normal.starts.begin(), normal.starts.end(), std::int64_t{0}));
  std::partial_sum(normal.starts.begin(), normal.starts.end(), normal.starts.begin());
  normal.items.resize(normal.starts.back());
  parallel_for(threads, runs, 1, [&](int first, int last, int) {
    for (int run = first; run < last; ++run) {
      std::ranges::copy(found[run], normal.items.begin() + normal.starts[run * columns_per_run]);
    }
  });
  return normal;
}

}  // namespace unclip::solver
