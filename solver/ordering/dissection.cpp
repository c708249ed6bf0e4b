#include "solver/ordering/dissection.h"

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "kernels/runtime/cpu/parallel.h"
#include "solver/ordering/components.h"
#include "solver/ordering/cut.h"
#include "solver/ordering/landmarks.h"

namespace unclip::solver {
namespace {

constexpr int leaf_size = 32;  // unknowns: one tile of pivots
constexpr int farthest_point = 1 << 28;
constexpr int unknowns_per_run = 4096;

// The vertices that will take the positions from `first` to `last` in the order.
struct Part {
  int first, last;
  int parent;  // the position of the separator above them; -1 for none
  int copy;    // which of the two arrays holds them

  int size() const { return last - first; }
};

class Dissection {
 public:
  // Without points, the vertices are located by landmarks.
  Dissection(const Pattern& pattern, std::span<const Point> points, int threads)
      : threads_(threads), order_(pattern.rows), parents_(pattern.rows, within_front) {
    for (auto& copy : vertices_) copy.resize(pattern.rows);
    HostArray<int> slots = find_components(pattern, threads);
    HostVector<Part> parts = place_components(slots);
    if (points.empty()) {
      locate_by_landmarks(pattern, parts, slots);
    } else {
      locate_by_points(pattern, points, slots);
    }
    while (!parts.empty()) parts = split_all(parts);
  }

  EliminationTree tree() && {
    EliminationTree tree{std::move(order_), {}};
    for (int position = 0; position < std::ssize(parents_); ++position) {
      if (parents_[position] != within_front) {
        tree.nodes.push_back({position, 0, parents_[position]});
        parents_[position] = static_cast<int>(tree.nodes.size()) - 1;
      }
      ++tree.nodes.back().count;
    }
    for (auto& node : tree.nodes) node.parent = node.parent < 0 ? -1 : parents_[node.parent];
    return tree;
  }

 private:
  static constexpr int within_front = -2;

  // Every component is a tree of its own, so that the forest's depth does not grow with their number. Only those that
  // are too small to fill a leaf share one. An unknown's slot holds its component before, and its position after.
  static HostVector<Part> place_components(HostArray<int>& slots) {
    HostArray<int> next(slots.size(), 0);
    for (const int component : slots) ++next[component];
    HostVector<Part> parts;
    int placed = 0;
    for (int& slot : next) {
      const int size = std::exchange(slot, placed);
      if (size == 0) continue;
      if (parts.empty() || parts.back().size() + size > leaf_size) parts.push_back({placed, placed, -1, 0});
      parts.back().last = placed += size;
    }
    for (int& slot : slots) slot = next[slot]++;
    return parts;
  }

  void locate_by_points(const Pattern& pattern, std::span<const Point> points, const HostArray<int>& slots) {
    parallel_for(threads_, pattern.rows, unknowns_per_run, [&](int first, int last, int) {
      for (int unknown = first; unknown < last; ++unknown) {
        Projections reach = project(points[unknown]);
        for (const int neighbour : pattern.row(unknown)) {
          const Projections at = project(points[neighbour]);
          for (int d = 0; d < cut_directions; ++d) reach[d] = std::max(reach[d], at[d]);
        }
        vertices_[0][slots[unknown]] = {project(points[unknown]), reach, unknown};
      }
    });
  }

  // Once they have been read, the slots serve as scratch. A part larger than a leaf is one component.
  void locate_by_landmarks(const Pattern& pattern, const HostVector<Part>& parts, HostArray<int>& slots) {
    for (int unknown = 0; unknown < pattern.rows; ++unknown) vertices_[0][slots[unknown]].unknown = unknown;
    parallel_for(threads_, static_cast<int>(parts.size()), 1, [&](int first, int last, int) {
      for (const Part& part : std::span(parts).subspan(first, last - first)) {
        if (part.size() > leaf_size) project_from_landmarks(pattern, vertices_of(part), slots);
      }
    });
  }

  std::span<Vertex> vertices_of(Part part) { return std::span(vertices_[part.copy]).subspan(part.first, part.size()); }

  // Large parts are cut once, so that their halves go to other threads; small ones are cut to the end.
  HostVector<Part> split_all(const HostVector<Part>& parts) {
    const int small = static_cast<int>(order_.size()) / (8 * threads_);
    HostVector<HostVector<Part>> halves(threads_);
    parallel_for(threads_, static_cast<int>(parts.size()), 1, [&](int first, int last, int thread) {
      HostVector<Part> pending;
      for (const Part& part : std::span(parts).subspan(first, last - first)) {
        split(part, part.size() > small ? halves[thread] : pending);
        while (!pending.empty()) {
          const Part next = pending.back();
          pending.pop_back();
          split(next, pending);
        }
      }
    });
    HostVector<Part> all;
    for (const auto& some : halves) all.insert(all.end(), some.begin(), some.end());
    return all;
  }

  void split(Part part, HostVector<Part>& halves) {
    const std::span vertices = vertices_of(part);
    const std::optional<Cut> cut = part.size() > leaf_size ? best_cut(vertices) : std::nullopt;
    if (!cut) return add_front(part);

    const int copy = 1 - part.copy, middle = part.first + cut->sizes[Cut::before];
    const int separator = middle + cut->sizes[Cut::after];
    std::array<int, 3> next = {part.first, middle, separator};
    for (const Vertex& vertex : vertices) vertices_[copy][next[cut->side(vertex)]++] = vertex;

    if (separator < part.last) add_front({separator, part.last, part.parent, copy});
    const int parent = separator < part.last ? separator : part.parent;
    halves.push_back({part.first, middle, parent, copy});
    halves.push_back({middle, separator, parent, copy});
  }

  void add_front(Part part) {
    parents_[part.first] = part.parent;
    for (int position = part.first; position < part.last; ++position) {
      order_[position] = vertices_[part.copy][position].unknown;
    }
  }

  int threads_;
  std::array<HostArray<Vertex>, 2> vertices_;
  HostArray<int> order_;
  HostArray<int> parents_;  // at the first position of each front, that of its parent
};

}  // namespace

EliminationTree dissect(const Pattern& pattern, std::span<const Point> points, int threads) {
  if (std::ssize(points) != pattern.rows) throw std::invalid_argument("the matrix needs one point for each unknown");
  const auto near = [](int coordinate) { return coordinate > -farthest_point && coordinate < farthest_point; };
  if (!std::ranges::all_of(points, [&](Point point) { return near(point.x) && near(point.y); })) {
    throw std::invalid_argument("a point lies 2^28 or more from the origin");
  }
  return Dissection(pattern, points, threads).tree();
}

EliminationTree dissect(const Pattern& pattern, int threads) { return Dissection(pattern, {}, threads).tree(); }

}  // namespace unclip::solver
