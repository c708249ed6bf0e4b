#pragma once

#include <fstream>
#include <optional>
#include <vector>

#include "batch/jobs.h"
#include "files/pending_file.h"
#include "files/pictures/picture.h"

namespace unclip::batch {

/// JPEG files for one card of a page: two to slide between, and one beside them.
struct Pictures {
  std::string left, right, beside;
  float stops;  ///< by which the pair is stored darker, so as to hold its highlights
};

/// `left` and `right` are yet to be turned upright.
Pictures encode_pictures(const files::Light& left, const files::Light& right, int orientation,
                         const files::Picture& beside);

/// Names with their values.
using Facts = std::vector<std::pair<std::string, std::string>>;

/// One self-contained HTML page with a card for each input. It appears whole, at `finish`, or not at all. Failures
/// throw std::runtime_error.
class Page {
 public:
  struct Captions {
    std::string left, right, beside;
  };

  Page(const std::filesystem::path& path, Captions captions);

  /// The longer side of the pictures that keeps a page of so many cards light.
  static int picture_side(std::size_t cards) { return cards <= 100 ? 800 : 400; }

  void add(const Job& job, const Facts& facts, const std::optional<Pictures>& pictures);
  void finish(const std::string& summary);

 private:
  files::PendingFile file_;
  std::ofstream stream_;
  Captions captions_;
  std::string failures_;
};

}  // namespace unclip::batch
