#include "solver/ordering/landmarks.h"

#include <algorithm>
#include <climits>

#include "kernels/runtime/host_memory.h"

namespace unclip::solver {
namespace {

constexpr int unreached = INT_MAX;

// A breadth-first search. An unknown's mark becomes twice its distance, plus one if a neighbour lies farther.
void mark_distances(const Pattern& pattern, int landmark, int* marks, int* queue) {
  marks[queue[0] = landmark] = 0;
  for (int next = 0, reached = 1; next < reached; ++next) {
    const int unknown = queue[next], beyond = marks[unknown] + 2;
    int farthest = 0;
    for (const int neighbour : pattern.row(unknown)) {
      const int mark = marks[neighbour];
      farthest = std::max(farthest, mark);
      if (mark == unreached) marks[queue[reached++] = neighbour] = beyond;
    }
    marks[unknown] += farthest >= beyond;
  }
}

}  // namespace

void project_from_landmarks(const Pattern& pattern, std::span<Vertex> component, std::span<int> scratch) {
  HostArray<int> queue(component.size());
  int landmark = component.front().unknown;
  for (int d = 0; d < cut_directions; ++d) {
    for (const Vertex& vertex : component) scratch[vertex.unknown] = unreached;
    mark_distances(pattern, landmark, scratch.data(), queue.data());

    int farthest = 0;  // the next landmark is the unknown that lies farthest from all so far
    for (Vertex& vertex : component) {
      vertex.at[d] = scratch[vertex.unknown] / 2;
      vertex.reach[d] = (scratch[vertex.unknown] + 1) / 2;
      const int nearest = *std::min_element(vertex.at.begin(), vertex.at.begin() + d + 1);
      if (nearest >= farthest) farthest = nearest, landmark = vertex.unknown;
    }
  }
}

}  // namespace unclip::solver
