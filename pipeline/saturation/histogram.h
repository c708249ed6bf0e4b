#pragma once

#include <optional>

#include "pipeline/saturation/patches.h"

namespace unclip::pipeline {

/// Photosites that crowd into a range of counts: a smeared plateau, or else a flat bright wall.
struct Heap {
  int foot, low, peak, high;  ///< counts, in rising order. From `low` up they far outnumber those of the scene.
  float deviation;            ///< of those from `low` to `high`, in counts
  std::int64_t photosites;
};

/// The top of one channel's histogram, without hot pixels: a photosite counts only when several of its colour beside it
/// are about as bright.
class Histogram {
 public:
  Histogram(std::vector<int> photosites, int black);

  /// The highest count that enough photosites reach to make a heap; black when there is none.
  int top() const { return top_; }
  int photosites_at(int count) const { return count < std::ssize(photosites_) ? photosites_[count] : 0; }
  /// The least distance between occupied counts: 1, unless the file was stored through a curve.
  int step() const { return step_; }

  /// One count that towers over those below it, with next to nothing above.
  const std::optional<int>& spike() const { return spike_; }

  /// Whether the photosites above the spike are spread as ringing spreads them, and hot pixels do not.
  bool rings() const;

  /// The highest first. The spike takes no part in them.
  std::vector<Heap> heaps() const;

 private:
  int share(float part) const { return static_cast<int>(part * static_cast<float>(top_ - black_)); }
  bool towers(int count) const;
  Heap heap_between(int foot, int low, int peak) const;

  std::vector<int> photosites_;  // for each count
  int black_, top_, step_ = 1;
  std::optional<int> spike_;
};

/// One for each channel.
using Histograms = std::vector<Histogram>;

Histograms bright_histograms(const Patches& patches, int threads);

}  // namespace unclip::pipeline
