#pragma once

#include <cerrno>
#include <fstream>
#include <optional>
#include <vector>

#include "batch/jobs.h"
#include "batch/report/pictures.h"
#include "files/pending_file.h"

namespace unclip::batch {

/// Names with their values.
using Facts = std::vector<std::pair<std::string, std::string>>;

/// What a page shows of one input.
struct Card {
  Facts facts{};
  std::optional<Pictures> pictures{};  ///< without them there is no card
  std::vector<std::string> doubts{};   ///< which mark it as deserving a look
  double rank = 0;                     ///< the highest comes first
};

/// One self-contained HTML page with a card for each input. It appears whole, at `finish`, or not at all. Failures
/// throw std::runtime_error.
class Page {
 public:
  struct Captions {
    std::string left, right, beside;
  };

  Page(const std::filesystem::path& path, Captions captions);

  void add(const Job& job, const Card& card);

  /// The table's first row has the headings.
  void finish(const std::string& summary, const std::vector<std::vector<std::string>>& table = {});

 private:
  struct Spooled {
    double rank;
    std::streamoff start;
    std::size_t bytes;
  };

  std::filesystem::path path_;
  files::PendingFile spool_file_;  // holds the cards until their order is known
  std::fstream spool_;
  std::vector<Spooled> cards_;
  Captions captions_;
  std::string failures_;
  int doubtful_count_ = 0, spool_error_ = EIO;
};

}  // namespace unclip::batch
