// Union-find. Each element links to a lesser one of its set, and the least to itself.
#pragma once

#include <algorithm>
#include <span>

namespace unclip::solver {

inline int find_root(std::span<int> links, int element) {
  while (links[element] != element) element = links[element] = links[links[element]];
  return element;
}

/// Returns the root of the union.
inline int unite(std::span<int> links, int root, int other) {
  other = find_root(links, other);
  return links[std::max(root, other)] = std::min(root, other);
}

}  // namespace unclip::solver
